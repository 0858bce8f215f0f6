import pLimit, { type LimitFunction } from "p-limit";
import type { Residence } from "../../checkout/resident.ts";
import { NO_USAGE } from "../../models/usage.ts";
import { Problem } from "../../protocol/problem.ts";
import { isGateOpen } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import type { Entry } from "../../runs/log.ts";
import type { Caller } from "../tools/tool.ts";
import { say } from "./messages.ts";
import { createNarration, type Narration, type Row } from "./narration.ts";
import type { Turn } from "./turns.ts";

/** Leaves room for several commands that each change as many files as a capture takes. */
const EVENTS_IN_A_STEP = 10_000;

/** A plan, a question or a held write. It is logged only once the process has ended, so that a run which waits has none. */
export interface Wait {
  entries: Entry[];
  held?: CallRef;
}

/** What is known of an agent's process while it lives. Nothing here outlasts it but what its stop logs. */
export interface Life {
  agent: Caller;
  residence: Residence;
  /** Otherwise no repository was open when it started, and its folder is empty. */
  hasRepository: boolean;
  narration: Narration;
  /** Ends it at once, with the reason. */
  halt: AbortController;
  /** Aborts with `halt`, and when the run is taken from this worker or is out of time. */
  signal: AbortSignal;
  /** See `inOrder`. */
  line: LimitFunction;
  turn?: Turn;
  /** Where the log stood at the last prompt, and the time of the last sign of life. */
  promptedAt: number;
  activeAt: number;

  /** What it must be told before it goes on. */
  news: Set<string>;
  /** The guides that it has had, by path. */
  guides: Set<string>;
  /** How many of the run's writes its folder has, and how many it has been given the ids of. */
  writesSynced: number;
  writesNamed: number;
  /** Calls that it was told not to wait for. */
  lateCalls: number;

  /** The process must end: for a person, or because its folder has to be made anew. */
  mustStop: boolean;
  wait?: Wait;
  /** The command whose changes a checkpoint would have held. */
  heldCommand?: string;
  /** No sync follows the last checkpoint, so a second one would find the same changes again. */
  isLastReviewed?: boolean;
}

export function beginLife(agent: Caller, residence: Residence, guides: readonly string[] = []): Life {
  const { state } = agent.claim;
  const halt = new AbortController();
  const life: Life = {
    agent,
    residence,
    hasRepository: agent.files !== undefined,
    narration: createNarration(agent.showText, !isGateOpen(state), () => {
      inOrder(life, logRows).catch(() => {});
    }),
    halt,
    signal: AbortSignal.any([agent.signal, halt.signal]),
    line: pLimit(1),
    promptedAt: state.seq,
    activeAt: Date.now(),
    news: new Set(),
    guides: new Set(guides),
    writesSynced: state.writes.length,
    writesNamed: state.writes.length,
    lateCalls: 0,
    mustStop: false,
  };
  return life;
}

/** An agent's requests come at any time, and are served one by one. What fails while it is served halts it. */
export function inOrder<T>(life: Life, work: (life: Life) => Promise<T>): Promise<T> {
  return life.line(async () => {
    try {
      life.signal.throwIfAborted();
      return await work(life);
    } catch (error) {
      life.halt.abort(error);
      throw error;
    } finally {
      life.activeAt = Date.now();
    }
  });
}

export function askToStop(life: Life): void {
  life.mustStop = true;
  life.turn?.windDown();
}

/** A turn in which the agent asked no model of ours is a step too, for the limit and for a rewind. */
export async function countStep({ agent: { claim }, promptedAt }: Life): Promise<void> {
  if (claim.state.lastReply > promptedAt) return;
  await claim.append(({ head }) => [
    { type: "replied", head, text: "", tools: [], usage: NO_USAGE, costUsd: 0 },
  ]);
}

/** Names these rows' calls, and the next one, by how far into the step they are logged, which no restart can repeat. */
export async function place(life: Life, rows: readonly Row[]): Promise<{ entries: Entry[]; next: CallRef }> {
  const { lastReply: reply, seq } = await life.agent.claim.refresh();
  const first = seq - reply;
  if (first > EVENTS_IN_A_STEP) throw new Problem("too_large", say("acp.flood", { calls: EVENTS_IN_A_STEP }));
  const entries = rows.map((row, nth) => row({ reply, index: first + nth }));
  return { entries, next: { reply, index: first + rows.length } };
}

async function logRows(life: Life): Promise<void> {
  const rows = life.narration.takeRows();
  if (rows.length > 0) await life.agent.claim.append((await place(life, rows)).entries);
}
