import type { Forge, Issue, Reference } from "../forges/forge.ts";
import { getRepository } from "../projects/projects.ts";
import { forgeOf } from "../projects/repository.ts";
import type { NewRun, StartRun } from "../protocol/api/commands.ts";
import { Problem } from "../protocol/problem.ts";
import type { EventOf } from "../protocol/run/events.ts";
import { type Discussion, Topic } from "../protocol/run/sources.ts";
import type { Reader } from "../store/store.ts";
import { discussionOf, label } from "./forge-text.ts";
import { say } from "./messages.ts";

type Sources = Pick<EventOf<"created">, "issue" | "basePullRequest">;

/** Looks up the issue and the pull request that a new run names, and fills in its task and its branch from them. */
export async function readSources(
  reader: Reader,
  { issue: issueNamed, pullRequest: pullNamed, task = "", ...input }: NewRun,
  signal: AbortSignal,
): Promise<{ input: StartRun; sources: Sources }> {
  if (issueNamed === undefined && pullNamed === undefined) return { input: { ...input, task }, sources: {} };
  const forge = await forgeOfProject(reader, input.projectId);

  const issue = issueNamed === undefined ? undefined : await readIssue(forge, issueNamed, signal);
  const pull = pullNamed === undefined ? undefined : await readPullRequest(forge, pullNamed, signal);
  if (pull && input.baseBranch && input.baseBranch !== pull.branch)
    throw new Problem("invalid", say("source.other_branch", { number: pull.number, branch: pull.branch }));
  return {
    input: {
      ...input,
      task: task || (issue ? taskFor(issue) : `Address the review of pull request #${pull?.number}`),
      baseBranch: pull?.branch ?? input.baseBranch,
    },
    sources: { issue, basePullRequest: pull && Topic.parse(pull) },
  };
}

export async function forgeOfProject(reader: Reader, projectId: string): Promise<Forge> {
  const repository = await getRepository(reader, projectId);
  const forge = repository && forgeOf(repository);
  if (!forge) throw new Problem("invalid", say("source.no_forge"));
  return forge;
}

async function readIssue(forge: Forge, reference: Reference, signal: AbortSignal): Promise<Discussion> {
  const issue = await forge.issues().find(reference, signal);
  if (!issue.isOpen) throw new Problem("invalid", say("source.issue_closed", { number: issue.number }));
  if (issue.isConfidential) throw tooConfidential(issue);
  return discussionOf(issue, await forge.issues().listComments(issue.number, signal));
}

/** Its title would be the pull request's, and the agent's summary would tell the rest. */
export function tooConfidential({ number }: Issue): Problem {
  return new Problem("invalid", say("source.issue_confidential", { number }));
}

async function readPullRequest(
  forge: Forge,
  reference: Reference,
  signal: AbortSignal,
): Promise<Topic & { branch: string }> {
  const { number, url, title, state, branch, fromFork } = await forge.findPullRequest(reference, signal);
  if (fromFork) throw new Problem("invalid", say("source.fork", { number }));
  if (state !== "open" || !branch) throw new Problem("invalid", say("source.pull_request_ended", { number }));
  return { number, url, title: label(title), branch };
}

/** Without its title: a task is taken for a person's orders, by the agent and in what is published. */
export function taskFor({ number }: Topic): string {
  return `Resolve issue #${number}`;
}
