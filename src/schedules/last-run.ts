import type { Forge } from "../forges/forge.ts";
import { isRefusal } from "../forges/refusal.ts";
import { forgeOf } from "../projects/repository.ts";
import type { Message } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { hasEnded, type RunState } from "../protocol/run/state.ts";
import type { RunsContext } from "../runs/context.ts";
import type { RunLog } from "../runs/log.ts";
import { repositoryOfRun } from "../runs/repository.ts";
import { earlierRuns } from "../runs/thread.ts";
import { isOutage, isOwnProblem } from "../store/failures.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";
import type { StoredSchedule } from "./rows.ts";

const FORGE_MS = 20_000;

/** Where a schedule's earlier work stands. `runId` is the latest run on it, whoever continued it. */
export type Standing = { runId?: string } & (
  | { kind: "clear" }
  | { kind: "active" }
  | { kind: "open"; runId: string; url: string }
  | { kind: "unknown"; reason: Message }
);

/** Asks the forge, so it comes before the transaction. */
export async function standingOf(
  { store, log }: RunsContext,
  schedule: StoredSchedule,
  signal: AbortSignal,
): Promise<Standing> {
  const { runId, isActive } = await latestRun(log, store, schedule);
  if (!runId) return { kind: "clear" };
  if (isActive) return { kind: "active", runId };

  const latest = await log.read(store, runId);
  const published = latest.pullRequest
    ? latest
    : (await earlierRuns(log, store, latest)).find(({ pullRequest }) => pullRequest);
  if (!published?.pullRequest) return { kind: "clear", runId };
  const { number, url } = published.pullRequest;
  const deadline = AbortSignal.timeout(FORGE_MS);
  try {
    const forge = await forgeOfRun(store, published);
    const open = forge && (await isOpen(forge, number, AbortSignal.any([signal, deadline])));
    return open ? { kind: "open", runId, url } : { kind: "clear", runId };
  } catch (error) {
    signal.throwIfAborted();
    if (isOutage(error)) throw error;
    const why = error instanceof Problem ? error.said : messageOf(error);
    const reason = deadline.aborted
      ? say("schedule.forge_timed_out", { url })
      : say("schedule.forge_failed", { url, why });
    return { kind: "unknown", runId, reason };
  }
}

/** A run may have started while the forge was being asked. */
export async function recheck(
  log: RunLog,
  reader: Reader,
  schedule: StoredSchedule,
  standing: Standing,
): Promise<Standing> {
  const { runId, isActive } = await latestRun(log, reader, schedule);
  return isActive || runId !== standing.runId ? { kind: "active", runId } : standing;
}

async function latestRun(
  log: RunLog,
  reader: Reader,
  { state }: StoredSchedule,
): Promise<{ runId?: string; isActive: boolean }> {
  if (!state.lastRunId) return { isActive: false };
  const { threadId } = (await log.read(reader, state.lastRunId)).created;
  const runs = await reader.db
    .selectFrom("runs")
    .select(["id", "status", "due_at"])
    .where("thread_id", "=", threadId)
    .orderBy("number", "desc")
    .execute();
  return { runId: runs[0]?.id, isActive: runs.some((run) => !hasEnded(run) || run.due_at !== null) };
}

/** None once the project has moved to another repository, where the same number is someone else's pull request. */
async function forgeOfRun(reader: Reader, state: RunState): Promise<Forge | undefined> {
  const repository = await repositoryOfRun(reader, state).catch((error: unknown) => {
    if (!isOwnProblem(error)) throw error;
  });
  return repository ? forgeOf(repository) : undefined;
}

async function isOpen(forge: Forge, number: number, signal: AbortSignal): Promise<boolean> {
  try {
    return (await forge.getPullRequest(number, signal)).state === "open";
  } catch (error) {
    if (!isRefusal(error, 404)) throw error;
    // A forge also says "not found" to a token that it does not trust. Only with access does it mean deleted.
    await forge.checkAccess(signal);
    return false;
  }
}
