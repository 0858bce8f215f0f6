import { setTimeout as sleep } from "node:timers/promises";
import type { StopReason } from "@agentclientprotocol/sdk";
import pLimit from "p-limit";
import type { Residence } from "../../checkout/resident.ts";
import { Problem } from "../../protocol/problem.ts";
import type { EventOf } from "../../protocol/run/events.ts";
import { isGateOpen, type RunState } from "../../protocol/run/state.ts";
import { stopped } from "../../runs/failures.ts";
import type { Entry } from "../../runs/log.ts";
import { isOutage } from "../../store/failures.ts";
import { sha256 } from "../../store/hash.ts";
import { closingReport, hasOpenStep, NUDGES_ALLOWED } from "../closing.ts";
import type { DriverContext } from "../driver.ts";
import { GO_ON, lateResult, STILL_RUNNING, whereItStands } from "../prompts/outside.ts";
import { inboxMessage } from "../prompts/people.ts";
import { NUDGES } from "../prompts/results.ts";
import type { Caller } from "../tools/tool.ts";
import { createCheckpoints } from "./checkpoints.ts";
import type { Services, Wired } from "./gateway.ts";
import { say } from "./messages.ts";
import { createMeter } from "./meter.ts";
import { createNarration } from "./narration.ts";
import type { Past, Stop } from "./records.ts";
import { openSession, type Session, whyFailed } from "./session.ts";
import { beginTurn, type Turn } from "./turns.ts";

/** Agents give up on a call that is silent for minutes, some after one. */
const CALL_MS = 45_000;
/** How long one that has asked for a person, or reported, may take to come to its next request. */
const WIND_DOWN_MS = 5_000;
const LEAST_START_SECONDS = 60;

interface Setting {
  wired: Wired;
  past: Past;
  /** Whether the run has something to do that takes no agent, such as to stop at a limit. */
  isCalledAway(): Promise<boolean>;
}

/**
 * One life of an agent's process. Each model request is a checkpoint. If there is then something to say, the request
 * is held, the turn cancelled, and the agent prompted again. It ends by logging the agent's home, and any wait with it.
 */
export async function stay(
  context: DriverContext,
  agent: Caller,
  residence: Residence,
  { wired, past, isCalledAway }: Setting,
): Promise<void> {
  const { claim, conversation } = agent;
  const halt = new AbortController();
  const signal = AbortSignal.any([agent.signal, halt.signal]);
  const one = pLimit(1);
  /** What fails while the agent is being served ends its turn too. */
  const inOrder = <T>(work: () => Promise<T>): Promise<T> =>
    one(() => (signal.aborted ? Promise.reject(signal.reason) : work())).catch((error: unknown) => {
      halt.abort(error);
      throw error;
    });

  const narration = createNarration(agent.showText, !isGateOpen(claim.state), () => {
    inOrder(checkpoints.logRows).catch(() => {});
  });
  const checkpoints = createCheckpoints(agent, residence, narration, new Set(past.stop?.guides));
  const { news } = checkpoints;
  const meter = createMeter(context, claim, wired.token, { mayAsk, halt });
  let turn: Turn | undefined;
  let session: Session | undefined;
  let wasInterrupted = false;
  let [activeAt, callsInHand, lateCalls] = [Date.now(), 0, 0];

  const hasNews = (): boolean => news.length + claim.state.inbox.length > 0;
  const mustLeave = async (): Promise<boolean> =>
    checkpoints.mustStop || !!((await claim.refresh()).reported && !hasNews()) || isCalledAway();

  async function mayAsk(): Promise<boolean> {
    const asking = turn;
    if (!asking) return false;
    if (!asking.isInterrupted && lateCalls === 0) await inOrder(checkpoints.take);
    if (!asking.isInterrupted && lateCalls === 0 && !(await mustLeave()) && !hasNews())
      return turn === asking;
    if (turn === asking) await asking.interrupt();
    return false;
  }

  const call: Services["call"] = async (name, args) => {
    const asking = turn;
    const isLate = sleep(CALL_MS, undefined, { ref: false });
    let hasGivenUp = false;
    callsInHand++;
    const made = inOrder(async () => {
      const result = await checkpoints.call(name, args);
      if (hasGivenUp) news.push(lateResult(name, result.text));
      return result;
    }).finally(() => {
      [activeAt, callsInHand, lateCalls] = [Date.now(), callsInHand - 1, lateCalls - Number(hasGivenUp)];
    });
    const result = await Promise.race([made, isLate]);
    if (!result) [hasGivenUp, lateCalls] = [true, lateCalls + 1];
    if (!result || checkpoints.mustStop || claim.state.reported)
      setTimeout(() => turn === asking && turn?.interrupt(), WIND_DOWN_MS).unref();
    return { text: result?.text ?? STILL_RUNNING, isError: result?.cause !== undefined };
  };

  function watchSilence(): void {
    const { stallSeconds } = claim.state.created.profile;
    const seconds = session ? stallSeconds : Math.max(stallSeconds, LEAST_START_SECONDS);
    if (meter.isBusy || narration.isAtWork || callsInHand > 0 || one.activeCount > 0) activeAt = Date.now();
    else if (Date.now() - activeAt > seconds * 1_000)
      halt.abort(new Problem("unreachable", say("acp.silent", { seconds })));
  }

  /** Tells it all that is new, and waits for it to stop. Undefined if that was not of its own accord. */
  async function prompt(to: Session): Promise<StopReason | undefined> {
    let text = "";
    await claim.append((state) => {
      text = [wasInterrupted && GO_ON, ...news, inboxMessage(state)].filter(Boolean).join("\n\n") || GO_ON;
      const items = state.inbox.map(({ seq }) => seq);
      return items.length > 0 || state.reported ? [{ type: "delivered", items }] : [];
    });
    news.length = 0;
    for (const part of [narration, checkpoints, meter]) part.beginTurn();
    const current = beginTurn(to, text, signal);
    [turn, activeAt] = [current, Date.now()];
    const reason = await current.ended.finally(() => {
      turn = undefined;
      narration.endTurn();
    });
    await inOrder(checkpoints.take);
    if (reason === "ignored") checkpoints.stop();
    wasInterrupted = current.isInterrupted;
    return wasInterrupted || reason === "ignored" ? undefined : reason;
  }

  async function converse(): Promise<void> {
    const onUpdate: Parameters<typeof openSession>[1]["onUpdate"] = (update) => {
      activeAt = Date.now();
      if (turn) narration.hear(update);
    };
    const earlierId = past.stop?.home && past.stop.sessionId;
    session = await openSession(residence, { ...wired, earlierId, onUpdate, signal });
    wasInterrupted = session.isResumed;
    news.push(...whereItStands(claim.state, conversation.opening, past, session.isResumed));
    for (let nudges = 0; ; ) {
      const reason = await prompt(session);
      if (reason && !checkpoints.mustStop && !claim.state.reported) {
        const why = whyFailed(reason, meter.failure);
        if (why) throw new Problem("unreachable", why);
        await inOrder(checkpoints.countStep);
        const closing = hasNews() ? [] : afterLastWords(claim.state, narration.lastWords, nudges++);
        for (const entry of closing) if (entry.type === "nudged") news.push(NUDGES[entry.reason]);
        await claim.append(closing);
      }
      if (await mustLeave()) return session.close();
    }
  }

  wired.serve({
    model: meter.relay,
    tools: conversation.opening.tools,
    call,
    checkpoint: () => inOrder(checkpoints.take),
  });
  const watching = setInterval(watchSilence, 1_000);
  const failure = await converse().then(
    () => undefined,
    (error: unknown) => ({ error }),
  );
  clearInterval(watching);
  halt.abort(new Error("The agent has been stopped."));
  await Promise.all([residence.end(), meter.settled(), one(() => {})]);
  agent.signal.throwIfAborted();
  if (failure && (!(failure.error instanceof Problem) || isOutage(failure.error))) throw failure.error;

  // One that fails while it is being stopped anyway does not take a plan or a question with it.
  const wasStopping = checkpoints.mustStop;
  const wait = await checkpoints.takeLast();
  if (failure?.error instanceof Problem && !(wasStopping && wait)) {
    const { said } = failure.error;
    // An agent's own word for what its provider said is seldom the clearer one.
    return void (await claim.append([stopped(said.code === "acp.error" ? (meter.failure ?? said) : said)]));
  }
  const home = await residence.packHome();
  const sealed: Stop = {
    role: "stop",
    sessionId: session?.id,
    home: home && sha256(home),
    text: news.join("\n\n"),
    held: wait?.held,
    guides: [...checkpoints.guides],
  };
  await claim.append([
    { type: "agent_stopped", sealed, blobs: home ? [home] : [] },
    ...(wait?.entries ?? []),
  ]);
}

/** For a turn that ended with no report. */
function afterLastWords(state: RunState, words: string, nudges: number): Entry[] {
  const doubt: EventOf<"nudged">["reason"] | false = !isGateOpen(state)
    ? "no_plan"
    : hasOpenStep(state)
      ? "open_steps"
      : !words && "empty_reply";
  if (doubt && nudges < NUDGES_ALLOWED) return [{ type: "nudged", reason: doubt }];
  if (doubt === "no_plan") throw new Problem("conflict", say("acp.no_plan"));
  return [closingReport(state, doubt ? undefined : words)];
}
