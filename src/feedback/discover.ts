import type { Run } from "../protocol/api/run.ts";
import { keptRuns } from "../store/removals.ts";
import type { Tx } from "../store/store.ts";
import { runsOfThreads } from "./thread.ts";
import { addWatch } from "./watches.ts";

/** Watches each pull request of a project's runs, whenever and however it was opened. */
export async function watchPullRequests(tx: Tx, projectId: string): Promise<void> {
  const watches = tx.db.selectFrom("watches").where("project_id", "=", projectId);
  const known = new Set((await watches.select("key").execute()).map(({ key }) => key));
  const candidates = await tx.db
    .selectFrom("runs")
    .select(["thread_id", "view"])
    .where("project_id", "=", projectId)
    .where(keptRuns)
    .where("id", "not in", watches.select("run_id"))
    // Spares reading the runs that have none. The two databases share no JSON operator for text.
    .where("view", "like", '%"pullRequest":%')
    .orderBy("number")
    .execute();

  const dueAt = new Date().toISOString();
  for (const { thread_id: threadId, view } of candidates) {
    const { id: runId, branch, pullRequest, trigger }: Run = JSON.parse(view);
    const key = `${threadId} ${pullRequest?.number}`;
    if (!pullRequest || known.has(key)) continue;
    const { number, url } = pullRequest;
    // If feedback opened it, the count goes on. Otherwise a bot that closes each pull request could start runs for ever.
    const counted = trigger?.kind === "feedback" ? await runsOfThreads(tx, [threadId]) : [];
    await addWatch(tx, {
      projectId,
      key,
      runId,
      threadId,
      branch,
      number,
      url,
      dueAt,
      continuations: counted.filter((run) => run.trigger?.kind === "feedback").length,
      handled: [],
    });
  }
}
