import type { Forge } from "../forges/forge.ts";
import type { Run } from "../protocol/api/run.ts";
import { verdictOf } from "../protocol/api/verdict.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunsContext } from "../runs/context.ts";
import { runsOfThreads } from "./thread.ts";
import { type IssuesWatch, lockWatch, updateWatch } from "./watches.ts";

/** More people can read an issue than a run, so this is all that is said. */
const STANDINGS: Record<ReturnType<typeof verdictOf<Run["status"]>>, string> = {
  awaiting_approval: "is waiting for someone to start it",
  queued: "is queued",
  running: "is working on this issue",
  waiting: "is waiting for a person",
  succeeded: "has finished",
  needs_work: "has finished, but its work is not ready",
  failed: "stopped before it finished",
  cancelled: "was cancelled",
};

/** Rewrites the one comment on each issue whose latest run has moved on. The forge is asked about no other. */
export async function tellIssues(
  { store, publicUrl }: RunsContext,
  forge: Forge,
  seen: IssuesWatch,
  onFailure: (error: unknown) => void,
  signal: AbortSignal,
): Promise<void> {
  const { threads = [] } = (await store.transact((tx) => lockWatch(tx, seen))) ?? {};
  const runs = await runsOfThreads(
    store,
    threads.map(({ threadId }) => threadId),
  );
  const issues = forge.issues();
  for (const { number, url, threadId, told } of threads) {
    const own = runs.filter((run) => run.threadId === threadId);
    const latest = own.at(-1);
    const body =
      latest && standingOf(latest, own.findLast(({ pullRequest }) => pullRequest)?.pullRequest, publicUrl);
    if (!body || body === told) continue;
    try {
      // By its address, which is refused if the issue is gone or the project has been linked elsewhere.
      await issues.find(url, signal);
      await issues.keepComment(number, { key: `${seen.projectId} ${url}`, body }, signal);
    } catch (error) {
      const isGone =
        error instanceof Problem &&
        ["forge.issue.elsewhere", "forge.issue.not_found"].includes(error.said.code);
      if (!isGone) {
        onFailure(error);
        continue;
      }
    }
    await store.transact((tx) =>
      updateWatch(tx, seen, (watch) => ({
        threads: watch.threads.map((each) => (each.threadId === threadId ? { ...each, told: body } : each)),
      })),
    );
  }
}

function standingOf(run: Run, pullRequest: Run["pullRequest"], publicUrl: string): string {
  return [
    `[Ridealong run ${run.id.slice(0, 8)}](${publicUrl}/runs/${run.id}) ${STANDINGS[verdictOf(run)]}.`,
    run.publication?.status === "failed" && "Its work could not be published.",
    run.status === "succeeded" && run.changes.files === 0 && !pullRequest && "It changed no file.",
    pullRequest && `${pullRequest.draft ? "Draft pull request" : "Pull request"}: ${pullRequest.url}`,
  ]
    .filter(Boolean)
    .join(" ");
}
