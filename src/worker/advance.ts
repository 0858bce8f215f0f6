import { checkBranch, publish } from "../delivery/publish.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { hasEnded, isGateOpen, type RunState } from "../protocol/run/state.ts";
import { hasWork } from "../review/conflicts.ts";
import type { Claim } from "../runs/claim.ts";
import { expireWait } from "../runs/waits.ts";
import type { WorkerContext } from "./context.ts";
import { drive } from "./drive.ts";

/** Takes a run as far as it can go without a person. Always safe to repeat. */
export async function advanceRun(context: WorkerContext, claim: Claim, signal: AbortSignal): Promise<void> {
  if (claim.state.wait) await claim.append(expireWait);
  if (claim.state.status === "running" && !claim.state.finish) await drive(context, claim, signal);
  // The claim is left unreleased, which tells the next worker not to count the time in between.
  if (context.draining.aborted && !claim.state.wait) return;

  const { id, finish, created } = claim.state;
  if (finish) {
    const isPublishing = shouldPublish(claim.state);
    if (!isPublishing && !hasEnded(claim.state)) await checkBranch(context, claim, signal);
    const result = isPublishing ? [await publish(context, claim, signal)] : [];
    const { status } = claim.state.finish ?? finish;
    const ending: NewEvent[] = hasEnded(claim.state) ? [] : [{ type: "ended", status }];
    await claim.append([...result, ...ending]);
    await context.caches.of(created.projectId).unpin(id);
    await context.sandbox.sweep(id);
  }
  await claim.release();
}

function shouldPublish(state: RunState): boolean {
  if (hasEnded(state)) return state.publication?.status === "publishing";
  if (state.finish?.status === "cancelled") return false;
  // A merge or carried work is published only by a run that succeeds, and was asked to merge or free to change files.
  const isAllowed = isGateOpen(state) || state.created.update !== undefined;
  const didWork =
    (state.finish?.status === "succeeded" && isAllowed) ||
    state.writes.some(({ call, cause, blocked }) => (call || cause === "person") && !blocked);
  return didWork && hasWork(state);
}
