import { forgeOfProject } from "../delivery/sources.ts";
import { projectDocument } from "../projects/documents.ts";
import { getProfile } from "../projects/profiles.ts";
import { getProject, lockProject } from "../projects/projects.ts";
import { type Person, personOf, type User } from "../protocol/accounts.ts";
import { type Feedback, FeedbackSettings, LastCheck, WatchedPullRequest } from "../protocol/api/feedback.ts";
import { Problem } from "../protocol/problem.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Wakeups } from "../store/wakeups.ts";
import { watchPullRequests } from "./discover.ts";
import { say } from "./messages.ts";
import {
  addWatch,
  ISSUES,
  type IssuesWatch,
  isOfIssues,
  makeDue,
  openWatches,
  updateWatch,
} from "./watches.ts";

/** Woken when there may be new pull requests to watch. */
export const DISCOVERY_TOPIC = "feedback-discovery";

/** The settings of a project that has opted in. */
export interface OptIn extends FeedbackSettings {
  /** What happened on the forge before this time is not acted on. */
  since: string;
  /** Set while mentions on issues start runs, which they do in the name of whoever saved the settings. */
  issues?: { profileId: string; by: Person };
}

const document = projectDocument<{ settings: FeedbackSettings } & Partial<Pick<OptIn, "since" | "issues">>>(
  "feedback",
  {
    settings: FeedbackSettings.parse({ enabled: false }),
  },
);

export async function optInOf(reader: Reader, projectId: string): Promise<OptIn | undefined> {
  const { settings, since, issues } = (await document.read(reader, projectId)).content;
  return since ? { ...settings, since, issues } : undefined;
}

/** By project id. */
export async function listOptIns(reader: Reader): Promise<Map<string, OptIn>> {
  const optIns = new Map<string, OptIn>();
  const saved = reader.db.selectFrom("documents").select("project_id").where("name", "=", "feedback");
  for (const { project_id: projectId } of await saved.execute()) {
    const optIn = await optInOf(reader, projectId);
    if (optIn) optIns.set(projectId, optIn);
  }
  return optIns;
}

export async function getFeedback(reader: Reader, projectId: string): Promise<Feedback> {
  await getProject(reader, projectId);
  const { settings } = (await document.read(reader, projectId)).content;
  const watches = settings.enabled ? await openWatches(reader, projectId) : [];
  const issues = watches.find(isOfIssues);
  const pullRequests = watches
    .filter((watch) => watch !== issues)
    .map((watch) => WatchedPullRequest.parse(watch));
  return {
    ...settings,
    pullRequests: pullRequests.sort((a, b) => b.number - a.number),
    issues: issues && LastCheck.parse(issues),
  };
}

export async function saveFeedback(
  tx: Tx,
  wakeups: Wakeups,
  projectId: string,
  settings: FeedbackSettings,
  user: User,
): Promise<Feedback> {
  const { repository } = await lockProject(tx, projectId);
  if (settings.enabled && repository?.forge === "git") {
    throw new Problem("invalid", say("feedback.plain_git"));
  }
  const earlier = await optInOf(tx, projectId);
  const now = startOfThisSecond();
  const profileId = settings.enabled ? settings.issueProfileId : undefined;
  const issues = profileId ? { profileId, by: personOf(user) } : undefined;
  if (issues) {
    await getProfile(tx, issues.profileId);
    (await forgeOfProject(tx, projectId)).issues();
  }
  const since = settings.enabled ? (earlier?.since ?? now) : undefined;
  await document.save(tx, projectId, { content: { settings, since, issues } });

  const watch: IssuesWatch = { projectId, ...ISSUES, dueAt: now, readUpTo: now, handled: [], threads: [] };
  if (issues) await addWatch(tx, watch);
  if (!issues || !earlier?.issues)
    await updateWatch(tx, watch, { dueAt: issues ? now : null, readUpTo: now });
  if (settings.enabled) await watchPullRequests(tx, projectId);
  await makeDue(tx, projectId);
  tx.afterCommit(() => wakeups.publish(DISCOVERY_TOPIC, { kind: "changed" }));
  return getFeedback(tx, projectId);
}

/** Some forges count whole seconds, and a comment made right after opting in must not look older. */
function startOfThisSecond(): string {
  return new Date(Math.floor(Date.now() / 1000) * 1000).toISOString();
}
