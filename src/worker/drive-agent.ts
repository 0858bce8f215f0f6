import type { Agent } from "../agent/agent.ts";
import { resumeConversation, type Spoken } from "../agent/conversation.ts";
import { outOfTime, timeLeftMs } from "../agent/limits.ts";
import { runAgent } from "../agent/loop.ts";
import { openingEntry } from "../agent/opening.ts";
import type { Model } from "../models/model.ts";
import { getProviderWithKey } from "../projects/providers.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunProfile } from "../protocol/settings.ts";
import type { Claim } from "../runs/claim.ts";
import { readSealed } from "../runs/log.ts";
import { earlierRuns } from "../runs/thread.ts";
import type { WorkerContext } from "./context.ts";
import { reasonFor } from "./failures.ts";
import { liveText } from "./live-text.ts";
import { openFiles } from "./open-files.ts";

/** Rebuilds the agent from the log and runs it against the clock, until it waits or is finishing. */
export async function driveAgent(context: WorkerContext, claim: Claim, stop: AbortSignal): Promise<void> {
  const clock = new AbortController();
  const timer = setTimeout(
    () => clock.abort(new Problem("conflict", outOfTime(claim.state))),
    timeLeftMs(claim.state),
  );
  const signal = AbortSignal.any([stop, clock.signal]);
  try {
    await runAgent(await rebuildAgent(context, claim, signal));
  } catch (error) {
    const reason = reasonFor(signal.aborted ? signal.reason : error, context, claim.state.id);
    await claim.append([{ type: "finishing", status: "failed", error: reason }]);
  } finally {
    clearTimeout(timer);
  }
}

async function rebuildAgent(context: WorkerContext, claim: Claim, signal: AbortSignal): Promise<Agent> {
  const { store, log } = context;
  const model = await modelFor(context, claim.state.created.profile);
  const isNew = claim.state.head === 0;
  const earlier = isNew ? await earlierRuns(log, store, claim.state) : [];
  const files = await openFiles(context, claim, earlier, signal);
  if (isNew) await claim.append([await openingEntry(claim.state, { workspace: files?.workspace, earlier })]);

  const logged = await readSealed<Spoken>(store, claim.state.id, { from: claim.state.conversationStart });
  const conversation = resumeConversation(claim, logged);
  return { claim, conversation, model, files, signal, showText: liveText(context.wakeups, claim) };
}

async function modelFor({ store, connectModel }: WorkerContext, profile: RunProfile): Promise<Model> {
  const { kind, baseUrl, apiKey } = await getProviderWithKey(store, profile.providerId);
  const { model, reasoningEffort, maxOutputTokens, stallSeconds } = profile;
  return connectModel({ kind, baseUrl, apiKey, model, reasoningEffort, maxOutputTokens, stallSeconds });
}
