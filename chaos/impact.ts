import type { RunEvent } from "../src/protocol/run/events.ts";
import type { Fault, History, RunHistory } from "./history.ts";

// What the faults really hit, read from the logs afterwards rather than taken from their aim.

export const TAKEOVER_MS = 15_000;

type Phase = "running" | "waiting" | "publishing";

/** `pushed` is the part of publishing between the push and the pull request's reply being logged. */
type Hits = Record<Phase | "pushed", number>;

interface Takeover {
  task: string;
  fault: Fault;
  /** Infinite if nobody ever came. */
  ms: number;
  /** Another fault struck meanwhile, and may have hit the very worker that was taking over. */
  wasDisturbed: boolean;
}

const PHASE_AFTER: Partial<Record<RunEvent["type"], Phase | "ended">> = {
  started: "running",
  plan_proposed: "waiting",
  plan_approved: "running",
  question_asked: "waiting",
  question_answered: "running",
  finishing: "publishing",
  ended: "ended",
};

/** How many kills hit a run in each phase. A waiting run is in no process, so every kill counts against it. */
export function hitsOf(history: History): Hits {
  const hits: Hits = { running: 0, waiting: 0, publishing: 0, pushed: 0 };
  for (const fault of history.faults) {
    if (fault.kind !== "kill") continue;
    const held = runsHeld(history, fault);
    const publishing = held.filter((run) => phaseAt(run, fault.at) === "publishing");
    const wasPushed = ({ run }: RunHistory): boolean =>
      history.pushes.some(({ at, branch }) => branch === run.branch && at <= fault.at);
    if (held.some((run) => phaseAt(run, fault.at) === "running")) hits.running += 1;
    if (history.runs.some((run) => phaseAt(run, fault.at) === "waiting")) hits.waiting += 1;
    if (publishing.length > 0) hits.publishing += 1;
    if (publishing.some(wasPushed)) hits.pushed += 1;
  }
  return hits;
}

/** The kills of a process that had an outside agent's run at work. */
export function outsideHitsOf(history: History): Extract<Fault, { kind: "kill" }>[] {
  return history.faults
    .filter((fault) => fault.kind === "kill")
    .filter((fault) =>
      runsHeld(history, fault).some((held) => held.run.agent && phaseAt(held, fault.at) === "running"),
    );
}

/** How many of the agent's commands began and never gave a result. */
export function cutOffIn(events: readonly RunEvent[]): number {
  const begun = events.filter((event) => event.type === "command_started" && !event.queued);
  return begun.length - events.filter(({ type }) => type === "command_finished").length;
}

/** For each run that lost its worker, the time until another one claimed it. */
export function takeoversOf(history: History): Takeover[] {
  const { faults, claims } = history;
  return faults.flatMap((fault) => {
    if (fault.kind === "restart") return [];
    return runsHeld(history, fault).flatMap(({ run }) => {
      const next = claims.find(
        ({ runId, process, at }) => runId === run.id && process !== fault.process && at >= fault.at,
      );
      const takenAt = next?.at ?? Number.POSITIVE_INFINITY;
      // A worker that wakes in time may rightly keep its run.
      if (fault.kind === "freeze" && fault.until < Math.min(takenAt, fault.at + TAKEOVER_MS)) return [];
      const wasDisturbed = faults.some(({ at }) => at > fault.at && at < takenAt);
      return [{ task: run.task, fault, ms: takenAt - fault.at, wasDisturbed }];
    });
  });
}

/** The most runs that held a slot at once. */
export function peakSlots({ runs }: History): number {
  const changes = runs
    .flatMap(({ events }) => events)
    .filter(({ type }) => type === "started" || type === "ended")
    .map(({ type, at }) => ({ at: Date.parse(at), change: type === "started" ? 1 : -1 }))
    .sort((a, b) => a.at - b.at || a.change - b.change);
  let taken = 0;
  return changes.reduce((peak, { change }) => {
    taken += change;
    return Math.max(peak, taken);
  }, 0);
}

/** The runs that this process had claimed last, and had not yet brought to a wait or to their end. */
function runsHeld({ runs, claims }: History, fault: { at: number; process: string }): RunHistory[] {
  const lastClaims = new Map(claims.filter(({ at }) => at <= fault.at).map((claim) => [claim.runId, claim]));
  return runs.filter((history) => {
    const claim = lastClaims.get(history.run.id);
    if (claim?.process !== fault.process || phaseAt(history, fault.at) === "waiting") return false;
    return !history.events.some(({ type, at }) => {
      const time = Date.parse(at);
      return time <= fault.at && (type === "ended" || (PHASE_AFTER[type] === "waiting" && time > claim.at));
    });
  });
}

function phaseAt({ events }: RunHistory, time: number): Phase | "ended" | undefined {
  const last = events.findLast(({ type, at }) => PHASE_AFTER[type] && Date.parse(at) <= time);
  return last && PHASE_AFTER[last.type];
}
