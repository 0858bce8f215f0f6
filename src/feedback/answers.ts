import { answerTo } from "../delivery/receipt.ts";
import type { Forge } from "../forges/forge.ts";
import { Refusal } from "../forges/refusal.ts";
import { isLive } from "../protocol/run/state.ts";
import type { RunsContext } from "../runs/context.ts";
import { maskState } from "../runs/masking.ts";
import { laterRuns } from "../runs/thread.ts";
import { updateWatch, type Watch } from "./watches.ts";

/**
 * Answers the review comments whose continuations have ended. An answer is owed until the forge has it, and is looked
 * for there before it is posted, so no crash loses or doubles one. Returns what the forge refused, if anything.
 */
export async function answerComments(
  { store, log, publicUrl }: RunsContext,
  forge: Forge,
  watch: Watch,
  signal: AbortSignal,
): Promise<Refusal | undefined> {
  let refusal: Refusal | undefined;
  for (const { runId, commentId, to } of watch.owed ?? []) {
    const run = await log.read(store, runId);
    const heirs = (await laterRuns(log, store, run)).filter(({ id }) => run.takenOverBy.includes(id));
    // Work that could not be published has no commit to name until it is retried, or carried over.
    const publisher = run.publication?.status === "failed" ? heirs.find(({ pushed }) => pushed) : run;
    if (!publisher || isLive(publisher)) continue;

    const answer = answerTo(
      await maskState(store, run),
      commentId,
      publisher.pushed,
      `${publicUrl}/runs/${runId}`,
    );
    try {
      if (answer)
        await forge.replyOnce(watch.number, { key: `${runId} ${commentId}`, to, ...answer }, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal ??= error;
      continue;
    }
    await store.transact((tx) =>
      updateWatch(tx, watch, ({ owed }) => ({ owed: owed?.filter((each) => each.commentId !== commentId) })),
    );
  }
  return refusal;
}
