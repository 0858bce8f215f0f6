import type { Residence } from "../../checkout/resident.ts";
import { Problem } from "../../protocol/problem.ts";
import { isGateOpen, type RunState } from "../../protocol/run/state.ts";
import type { Entry } from "../../runs/log.ts";
import { isOwnProblem } from "../../store/failures.ts";
import { sha256 } from "../../store/hash.ts";
import { closingReport, hasOpenStep, NUDGES_ALLOWED } from "../closing.ts";
import type { DriverContext } from "../driver.ts";
import { GO_ON, whereItStands } from "../prompts/outside.ts";
import { inboxMessage } from "../prompts/people.ts";
import { NUDGES } from "../prompts/results.ts";
import type { Caller } from "../tools/tool.ts";
import { answerCall } from "./calls.ts";
import { checkpoint, giveGuides, lastCheckpoint, salvage } from "./checkpoints.ts";
import type { Wired } from "./gateway.ts";
import { beginLife, countStep, inOrder, type Life } from "./life.ts";
import { say } from "./messages.ts";
import { createMeter, type Meter } from "./meter.ts";
import type { Past, Stop } from "./records.ts";
import { openSession, type Session, whyFailed } from "./session.ts";
import { beginTurn, type TurnEnd } from "./turns.ts";

const LEAST_START_SECONDS = 60;

interface Setting {
  wired: Wired;
  past: Past;
  /** Whether the run has something to do that takes no agent, or another process, such as to stop at a limit. */
  isCalledAway(): Promise<boolean>;
}

interface Stay extends Setting {
  life: Life;
  meter: Meter;
  session?: Session;
}

/**
 * One life of an agent's process. Each model request is a checkpoint. If there is then something to say, the request
 * is held, the turn cancelled, and the agent prompted again. It ends by logging the agent's home, and any wait with it.
 */
export async function host(
  context: DriverContext,
  agent: Caller,
  residence: Residence,
  setting: Setting,
): Promise<void> {
  const { wired, past } = setting;
  const life = beginLife(agent, residence, past.stop?.guides);
  const meter = createMeter(context, life, wired.token, () => mayAsk(stay));
  const stay: Stay = { ...setting, life, meter };
  wired.serve({
    model: meter.relay,
    tools: agent.conversation.opening.tools,
    call: (name, args) => answerCall(life, name, args),
    checkpoint: () => inOrder(life, checkpoint),
  });

  const watching = setInterval(() => haltIfSilent(stay), 1_000);
  const [talk] = await Promise.allSettled([converse(stay)]);
  clearInterval(watching);
  life.halt.abort(new Error("The agent has been stopped."));
  await Promise.all([residence.end(), meter.settled(), life.line(() => {})]);
  try {
    agent.signal.throwIfAborted();
    await agent.claim.refresh();
    // One that fails while it is being stopped anyway does not take a plan or a question with it.
    if (talk.status === "rejected" && !(life.mustStop && isOwnProblem(talk.reason))) throw talk.reason;
    await logStop(stay);
  } catch (error) {
    // A cancel, the time limit and a failure keep its work, however late they come. A rewind and a lost claim do not.
    await agent.claim.ifCancelling(() => salvage(life));
    if (isOwnProblem(agent.signal.reason ?? error)) await salvage(life);
    // An agent's own word for what its provider said is seldom the clearer one.
    const isOwnWord = isOwnProblem(error) && error.said.code === "acp.error";
    throw isOwnWord && meter.failure ? new Problem("unreachable", meter.failure) : error;
  }
}

async function converse(stay: Stay): Promise<void> {
  const { life } = stay;
  const session = await greet(stay);
  let wasInterrupted = session.isResumed;
  for (let nudges = 0; ; ) {
    const end = await playTurn(stay, session, wasInterrupted);
    wasInterrupted = end === "interrupted";
    if (end !== "interrupted" && end !== "lost" && !life.mustStop && !life.agent.claim.state.reported) {
      const why = whyFailed(end, stay.meter.failure);
      if (why) throw new Problem("unreachable", why);
      if (!hasNews(life)) await takeLastWords(life, nudges++);
    }
    if (await mustLeave(stay)) return session.close();
  }
}

/** Opens the agent's session, and makes news of all that it does not know. */
async function greet(stay: Stay): Promise<Session> {
  const { life, wired, past } = stay;
  const { claim, conversation } = life.agent;
  const session = await openSession(life.residence, {
    ...wired,
    signal: life.signal,
    earlierId: past.stop?.home && past.stop.sessionId,
    onUpdate(update) {
      life.activeAt = Date.now();
      if (life.turn) life.narration.hear(update);
    },
  });
  stay.session = session;
  for (const text of whereItStands(claim.state, conversation.opening, past, session.isResumed))
    life.news.add(text);
  if (!session.isResumed) {
    life.guides.clear();
    await giveGuides(life, past.stop?.guides ?? []);
  }
  return session;
}

/** Tells it all that is new, waits for it to stop, and reviews what it has left. */
async function playTurn({ life, meter }: Stay, session: Session, wasInterrupted: boolean): Promise<TurnEnd> {
  const { claim } = life.agent;
  let text = "";
  await claim.append((state) => {
    text = [wasInterrupted && GO_ON, ...life.news, inboxMessage(state)].filter(Boolean).join("\n\n");
    life.news.clear();
    const items = state.inbox.map(({ seq }) => seq);
    return items.length > 0 || state.reported ? [{ type: "delivered", items }] : [];
  });
  [life.promptedAt, life.activeAt] = [claim.state.seq, Date.now()];
  life.narration.beginTurn();
  meter.beginTurn();

  life.turn = beginTurn(session, text || GO_ON);
  const end = await life.turn.ended.finally(() => {
    life.turn = undefined;
    life.narration.endTurn();
  });
  if (end === "end_turn" && !meter.failure) await inOrder(life, countStep);
  await inOrder(life, checkpoint);
  life.mustStop ||= end === "lost";
  return end;
}

/** Whether a request to the model may be sent on. If not, it is held until the turn has been cancelled. */
async function mayAsk(stay: Stay): Promise<boolean> {
  const { life, meter } = stay;
  const { turn } = life;
  if (!turn) return false;
  if (!meter.isBusy) life.narration.pause();
  if (!turn.isInterrupted && life.lateCalls === 0) {
    await inOrder(life, checkpoint);
    if (!(await mustLeave(stay)) && !hasNews(life) && !turn.isInterrupted) return life.turn === turn;
  }
  if (life.turn === turn) await turn.interrupt();
  return false;
}

function hasNews({ news, agent }: Life): boolean {
  return news.size + agent.claim.state.inbox.length > 0;
}

async function mustLeave({ life, isCalledAway }: Stay): Promise<boolean> {
  if (life.mustStop) return true;
  const { reported } = await life.agent.claim.refresh();
  return (reported !== undefined && !hasNews(life)) || isCalledAway();
}

function haltIfSilent({ life, meter, session }: Stay): void {
  const { stallSeconds } = life.agent.claim.state.created.profile;
  const seconds = session ? stallSeconds : Math.max(stallSeconds, LEAST_START_SECONDS);
  const isBusy = meter.isBusy || life.narration.isAtWork || life.line.activeCount > 0;
  // One that is being stopped has its own patience.
  if (isBusy || life.mustStop || life.turn?.isInterrupted) life.activeAt = Date.now();
  else if (Date.now() - life.activeAt > seconds * 1_000)
    life.halt.abort(new Problem("unreachable", say("acp.silent", { seconds })));
}

/** A turn has ended with no report. Its closing words stand for one, unless the agent plainly has more to do. */
async function takeLastWords({ agent: { claim }, narration, news }: Life, nudges: number): Promise<void> {
  const { state } = claim;
  const words = narration.lastWords;
  const doubt = !isGateOpen(state) ? "no_plan" : hasOpenStep(state) ? "open_steps" : !words && "empty_reply";
  if (doubt && nudges < NUDGES_ALLOWED) {
    news.add(NUDGES[doubt]);
    await claim.append([{ type: "nudged", reason: doubt }]);
  } else if (doubt === "no_plan") throw new Problem("conflict", say("acp.no_plan"));
  else await claim.append([reportOf(state, doubt ? undefined : words)]);
}

/** One that has asked no model and changed nothing has most likely said that it cannot, such as for want of a login. */
function reportOf(state: RunState, words: string | undefined): Entry {
  const hasWorked = state.writes.length > 0 || Object.values(state.usage).some(Boolean);
  return closingReport(hasWorked ? state : { ...state, reportedStatus: "partial" }, words);
}

async function logStop({ life, session }: Stay): Promise<void> {
  const wait = await lastCheckpoint(life);
  const home = await life.residence.packHome();
  const sealed: Stop = {
    role: "stop",
    sessionId: session?.id,
    home: home && sha256(home),
    news: [...life.news],
    held: wait?.held,
    guides: [...life.guides],
  };
  await life.agent.claim.append([
    { type: "agent_stopped", sealed, blobs: home ? [home] : [] },
    ...(wait?.entries ?? []),
  ]);
}
