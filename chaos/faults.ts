import { setTimeout as sleep } from "node:timers/promises";
import { agentBranch } from "../src/projects/repository.ts";
import { type Fleet, type Member, readyMembers } from "./fleet.ts";
import type { Claim, Fault } from "./history.ts";
import { TAKEOVER_MS } from "./impact.ts";
import { type Moment, type Moments, OUTSIDE_MOMENTS, type Target } from "./moments.ts";
import { AGENT } from "./outside-script.ts";
import type { Random } from "./random.ts";
import { sandboxedIn, stateOf } from "./sandboxes.ts";
import { waitFor } from "./wait.ts";

export const BRANCH_PREFIX = "chaos/";

const PATIENCE_MS = 120_000;
const LONGEST_PAUSE_MS = 800;
/** About as long as a few commits take. */
const LONGEST_DELAY_MS = 40;
/** Until about the end of a shell command, and of an outside agent's start. */
const LONGER_DELAYS_MS: Partial<Record<Moment, number>> = {
  shell: 1_000,
  outside_shell: 700,
  resuming: 2_000,
};
const CUE_MS = 10_000;
const CUE_POLL_MS = 2;
const KILLS_PER_OUTAGE = 25;

type StopMode = "fast" | "immediate";

/** With no moment, any process at any time. `isLate` lets the moment pass, to strike the work that it sets off. */
interface Aim {
  moment?: Moment;
  isLate?: boolean;
  /** A late blow first waits until the outside agent's process is so. */
  cue?: ReturnType<typeof stateOf>;
}

type Blow = ({ kind: "kill" | "freeze" } & Aim) | { kind: "restart"; mode: StopMode };

const AT_ANY_RUN: Aim[] = [
  { moment: "model_reply" },
  { moment: "waiting" },
  { moment: "pull_request" },
  { moment: "command", isLate: true },
  { moment: "shell", isLate: true },
  { moment: "model_reply", isLate: true },
  { moment: "push" },
  { moment: "pull_request", isLate: true },
  ...Array.from({ length: 4 }, () => ({})),
];

/**
 * Kills take these in turn. The first five are enough to hit an outside agent, and a run in every phase. Few are aimed
 * at the former, since each has to wait for it to start again.
 */
const KILLS: Aim[] = [
  { moment: "outside_request" },
  ...AT_ANY_RUN,
  { moment: "outside_shell", isLate: true },
  { moment: "checkpoint", isLate: true, cue: "frozen" },
  { moment: "storing_home", isLate: true, cue: "gone" },
  { moment: "resuming", isLate: true },
  ...Array.from({ length: 4 }, () => AT_ANY_RUN).flat(),
];

/** The late ones tend to fall inside a transaction, with its locks held. */
const FREEZES: Aim[] = [
  { moment: "model_reply" },
  { moment: "model_reply", isLate: true },
  { moment: "push" },
  { moment: "command", isLate: true },
  { moment: "pull_request" },
];

/** With a database server, each stretch of kills begins with its restart and ends with a freeze. */
export function planBlows(
  { kills, hasServer, hasOutside }: { kills: number; hasServer: boolean; hasOutside: boolean },
  random: Random,
): Blow[] {
  const aims = KILLS.filter((aim) => hasOutside || !needsOutside(aim));
  const all = random.shuffle(
    Array.from({ length: kills }, (_, n): Blow => ({ kind: "kill", ...aims[n % aims.length] })),
  );
  if (!hasServer) return all;
  return Array.from({ length: Math.ceil(kills / KILLS_PER_OUTAGE) }, (_, n): Blow[] => [
    { kind: "restart", mode: n % 2 === 0 ? "immediate" : "fast" },
    ...all.slice(n * KILLS_PER_OUTAGE, (n + 1) * KILLS_PER_OUTAGE),
    { kind: "freeze", ...FREEZES[n % FREEZES.length] },
  ]).flat();
}

export function needsOutside(blow: Aim | Blow): boolean {
  return "moment" in blow && OUTSIDE_MOMENTS.some((moment) => moment === blow.moment);
}

export interface Arena {
  fleet: Fleet;
  moments: Moments;
  random: Random;
  signal: AbortSignal;
  restartDatabase(mode: StopMode): Promise<void>;
}

/** `onStruck` is called as the blow lands, which for a freeze is long before it is over. */
export async function strike(arena: Arena, blow: Blow, onStruck: () => void): Promise<Fault> {
  const { fleet, random, signal } = arena;
  // One process may still be starting from the kill before, but not through a restart: it would refuse to start.
  const needed = blow.kind === "kill" ? Math.max(1, fleet.members.length - 1) : fleet.members.length;
  if (!(await waitFor(() => readyMembers(fleet).length >= needed, PATIENCE_MS, signal))) {
    throw new Error("The processes did not start within two minutes.");
  }
  if (!("moment" in blow)) await sleep(random.below(LONGEST_PAUSE_MS), undefined, { signal });

  if (blow.kind === "restart") {
    (await findVictim(arena, { moment: "model_reply" })).release();
    const at = Date.now();
    onStruck();
    await arena.restartDatabase(blow.mode);
    return { kind: "restart", at };
  }

  const { victim, claim, release } = await findVictim(arena, blow);
  const isOnCue = !blow.isLate || (await letPass(arena, blow, victim, release));
  const thaw = blow.kind === "freeze" ? fleet.freeze(victim) : void fleet.kill(victim);
  const fault = { at: Date.now(), process: victim.name };
  release();
  onStruck();
  if (!thaw) return { kind: "kill", ...fault, moment: isOnCue ? blow.moment : undefined };

  // It wakes with a reply in hand while another worker is in the middle of the same run. What a late
  // freeze caught is not known, so it outlasts the time allowed for any takeover.
  const isTaken = (): boolean => fleet.claims.findLast(({ runId }) => runId === claim?.runId) !== claim;
  if (blow.isLate) await sleep(TAKEOVER_MS + 1_000, undefined, { signal });
  else await waitFor(isTaken, PATIENCE_MS, signal);
  await sleep(random.below(LONGEST_PAUSE_MS / 4));
  const until = Date.now();
  thaw();
  return { kind: "freeze", ...fault, until };
}

/** False if the cue never came. */
async function letPass(
  { random, signal }: Arena,
  { moment, cue }: Aim,
  victim: Member,
  release: () => void,
): Promise<boolean> {
  const agents = cue ? sandboxedIn(victim.dataDir).filter(({ name }) => name === AGENT) : [];
  release();
  const isCued = (): boolean => agents.some((agent) => stateOf(agent) === cue);
  if (cue && !(await waitFor(isCued, CUE_MS, signal, CUE_POLL_MS))) return false;
  await sleep(random.below((moment && LONGER_DELAYS_MS[moment]) ?? LONGEST_DELAY_MS));
  return true;
}

async function findVictim(
  { fleet, moments, random, signal }: Arena,
  { moment }: Aim,
): Promise<{ victim: Member; claim?: Claim; release(): void }> {
  const anyone = random.pick(readyMembers(fleet));
  if (!moment && anyone) return { victim: anyone, release: () => {} };

  for (const deadline = Date.now() + PATIENCE_MS; moment && Date.now() < deadline; ) {
    const caught = await moments.ambush(moment, deadline - Date.now());
    if (!caught) break;
    const { target, release } = caught;
    const claim = fleet.claims.findLast(({ runId }) => isAbout(target, runId));
    const name = "process" in target ? target.process : claim?.process;
    const victim = readyMembers(fleet).find((member) => member.name === name);
    if (victim) return { victim, claim, release };
    release();
  }
  signal.throwIfAborted();
  throw new Error(`For two minutes, no run came to the moment "${moment}".`);
}

function isAbout(target: Target, runId: string): boolean {
  if ("branch" in target) return target.branch === agentBranch(BRANCH_PREFIX, runId);
  return "runId" in target && target.runId === runId;
}
