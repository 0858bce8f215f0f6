import type { ExpressionOrFactory, SqlBool } from "kysely";
import { findEditor } from "../accounts/members.ts";
import type { User } from "../protocol/accounts.ts";
import type { Run } from "../protocol/api/run.ts";
import { Problem } from "../protocol/problem.ts";
import type { Topic } from "../protocol/run/sources.ts";
import { isLive } from "../protocol/run/state.ts";
import { keptRuns } from "../store/removals.ts";
import type { Reader } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { say } from "./messages.ts";
import type { Watch } from "./watches.ts";

/** The runs behind a pull request. */
interface Thread {
  first: Run;
  latest: Run;
  isLive: boolean;
}

type ThreadRun = Run & { threadId: string };

/** Oldest first. */
export async function runsOfThreads(reader: Reader, threadIds: readonly string[]): Promise<ThreadRun[]> {
  return threadIds.length > 0 ? listRuns(reader, (where) => where("thread_id", "in", threadIds)) : [];
}

/** Whoever started them, oldest first. */
export async function runsOnIssue(
  reader: Reader,
  projectId: string,
  { number, url }: Topic,
): Promise<ThreadRun[]> {
  const runs = await listRuns(reader, (where) =>
    where("project_id", "=", projectId).and("view", "like", `%"issue":{"number":${number},%`),
  );
  return runs.filter(({ issue }) => issue?.url === url);
}

async function listRuns(
  { db }: Reader,
  filter: ExpressionOrFactory<Tables, "runs", SqlBool>,
): Promise<ThreadRun[]> {
  const rows = await db
    .selectFrom("runs")
    .select(["thread_id", "view"])
    .where(filter)
    .where(keptRuns)
    .orderBy("number")
    .execute();
  return rows.map(({ thread_id: threadId, view }) => ({ ...JSON.parse(view), threadId }));
}

export async function threadOf(reader: Reader, { threadId, runId, number }: Watch): Promise<Thread> {
  const runs = await runsOfThreads(reader, [threadId]);

  // A thread forks when an earlier run is continued again, and each fork can have its own pull request.
  const line: Run[] = [];
  for (const run of runs) {
    const followsOn = line.some(({ id }) => id === run.parentRunId);
    if (run.id === runId || (run.pullRequest ? run.pullRequest.number === number : followsOn)) line.push(run);
  }
  const [first, latest] = [runs[0], line.at(-1)];
  if (!first || !latest) {
    throw new Problem("not_found", say("feedback.runs_gone"));
  }
  return {
    first,
    latest,
    isLive: runs.some(isLive),
  };
}

export async function starterOf(reader: Reader, { first: { createdBy, projectId } }: Thread): Promise<User> {
  const user = await findEditor(reader, createdBy.id, projectId);
  if (user) return user;
  throw new Problem("forbidden", say("feedback.starter_gone", { name: createdBy.name }));
}
