import type { Forge } from "../forges/forge.ts";
import { forgeOf } from "../projects/repository.ts";
import type { Person } from "../protocol/accounts.ts";
import type { PullRequest } from "../protocol/forges.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { readiness } from "../protocol/run/readiness.ts";
import { branchOf, isLive, type RunState } from "../protocol/run/state.ts";
import { readersOf } from "../review/seen.ts";
import type { Claim } from "../runs/claim.ts";
import type { RunLog } from "../runs/log.ts";
import { repositoryOfRun } from "../runs/repository.ts";
import { runsOfThread } from "../runs/thread.ts";
import type { Tx } from "../store/store.ts";
import type { DeliveryContext } from "./context.ts";
import { say } from "./messages.ts";
import { addToReceipt, draftComment, markedReadyNote, refusedComment } from "./receipt.ts";

// How an open pull request goes from ready to draft and back. Every step can be cut off and repeated.

/** A run that is publishing, and its forge. */
export interface OnForge {
  context: DeliveryContext;
  claim: Claim;
  forge: Forge;
  runUrl: string;
  signal: AbortSignal;
}

/** Makes a ready pull request a draft if the run's work is not ready. Returns the forge's refusal, if any. */
export async function holdBack(on: OnForge, number: number): Promise<Message | undefined> {
  const { context, claim, forge, runUrl, signal } = on;
  if (readiness(claim.state).ready) return undefined;
  const { draft } = await forge.getPullRequest(number, signal);
  if (claim.state.madeDraft !== number) {
    if (draft) return undefined;
    await claim.append([{ type: "draft_requested", number }]);
  }
  const refusal = await setDraft(on, number, true);
  if (refusal) return refusal;
  await context.store.transact((tx) => recordDraft(context.log, tx, claim.state, { number, draft: true }));
  const body = draftComment(claim.state, runUrl);
  await forge.commentOnce(number, { key: `${claim.state.id}-draft`, body }, signal);
  return undefined;
}

/** For a run that is ready: makes a draft ready, if it was a run that held it back. Returns the forge's refusal, if any. */
export async function release(on: OnForge, number: number): Promise<Message | undefined> {
  const { context, claim, forge, signal } = on;
  const thread = await runsOfThread(context.log, context.store, claim.state);
  const last = thread.findLast(({ pushed }) => pushed && pushed.branch === branchOf(claim.state));
  if (!last || !thread.some(({ madeDraft }) => madeDraft === number)) return undefined;
  // A retry can come after later runs have added to the branch. And a run that adds nothing can close the comments on
  // what is there, but cannot mend it.
  const isMended = claim.state.pushed
    ? last.id === claim.state.id
    : readiness(last).reasons.every(({ code }) => code === "open_comment" || code === "conflict");
  return isMended && (await forge.getPullRequest(number, signal)).draft
    ? setDraft(on, number, false)
    : undefined;
}

/** A refusal is said on the pull request. An outage fails publishing, which can be retried. */
async function setDraft(on: OnForge, number: number, draft: boolean): Promise<Message | undefined> {
  const { claim, forge, runUrl, signal } = on;
  await claim.confirm();
  try {
    await forge.setDraft(number, draft, signal);
    return undefined;
  } catch (error) {
    if (!(error instanceof Problem) || error.kind === "unreachable") throw error;
    const refusal = say(draft ? "delivery.not_made_draft" : "delivery.not_made_ready", { why: error.said });
    const body = refusedComment(claim.state, runUrl, refusal);
    await forge.commentOnce(number, { key: `${claim.state.id}-refused`, body }, signal);
    return refusal;
  }
}

/** A person's last word, whatever the verdict. It changes the forge, and `recordDraft` then changes the log. */
export async function markReady(
  context: DeliveryContext,
  runId: string,
  by: Person,
  signal: AbortSignal,
): Promise<PullRequest> {
  const { log, store } = context;
  const state = await log.read(store, runId);
  const live = (await runsOfThread(log, store, state)).find(isLive);
  if (!state.pullRequest) throw new Problem("conflict", say("delivery.no_draft"));
  if (live) throw new Problem("conflict", say("delivery.still_working", { runId: live.id }));
  const repository = await repositoryOfRun(store, state);
  const forge = repository && forgeOf(repository);
  if (!forge) throw new Problem("conflict", say("delivery.no_forge"));

  const found = await forge.getPullRequest(state.pullRequest.number, signal);
  // A draft in the log alone may be an attempt that was cut off, and is then finished.
  const isDraft = found.draft || state.pullRequest.draft;
  if (found.state !== "open" || !isDraft) throw new Problem("conflict", say("delivery.no_draft"));
  await forge.setDraft(found.number, false, signal);
  const body = markedReadyNote(state, by, await readersOf(context, state));
  if (!found.body.trimEnd().endsWith(body)) {
    await addToReceipt(forge, found, { key: `${runId}-ready-${state.seq}`, body }, signal);
  }
  return { ...state.pullRequest, draft: false };
}

/** Tells the thread's runs on a pull request what it now is. `by` is logged on `state`'s run alone. */
export async function recordDraft(
  log: RunLog,
  tx: Tx,
  state: RunState,
  { number, draft }: Pick<PullRequest, "number" | "draft">,
  by?: Person,
): Promise<void> {
  for (const run of await runsOfThread(log, tx, state)) {
    const { id, pullRequest, madeDraft } = run;
    const isStale =
      (pullRequest?.number === number && pullRequest.draft !== draft) || (madeDraft === number && !draft);
    const who = id === state.id ? by : undefined;
    if (isStale || who)
      await log.append(tx, await log.lock(tx, id), [{ type: "draft_changed", draft, by: who }]);
  }
}
