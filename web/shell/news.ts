import type { Run } from "../../src/protocol/api/run.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";

export type WatchedRun = Pick<Run, "id" | "title" | "status" | "needsYou" | "createdAt">;

/** Names the latest thing about a run that is worth an interruption. A second question is a new thing. */
export function occasionOf(run: WatchedRun): string | undefined {
  if (run.needsYou) return `${run.id}:${run.needsYou.reason}:${run.needsYou.since}`;
  return hasEnded(run) ? `${run.id}:ended` : undefined;
}

/** The runs that came to need someone, or ended, between two looks. */
export function newsBetween<Each extends WatchedRun>(before: readonly Each[], now: readonly Each[]): Each[] {
  const known = new Map(before.map((run) => [run.id, run]));
  return now.filter((run) => {
    const earlier = known.get(run.id);
    if (run.needsYou?.liftsItself) return false;
    if (run.needsYou) return !earlier || occasionOf(earlier) !== occasionOf(run);
    if (!hasEnded(run)) return false;
    // An old run can come into view as the list shifts. One that began and ended between the looks is news.
    return earlier ? !hasEnded(earlier) : before.every(({ createdAt }) => createdAt < run.createdAt);
  });
}
