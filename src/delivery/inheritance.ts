import { countConflicts } from "../git/markers.ts";
import type { NetChange } from "../git/types.ts";
import type { Conflict, Notice } from "../protocol/run/delivery.ts";
import type { RunState } from "../protocol/run/state.ts";
import { netChangesOf, writesBefore } from "../runs/contents.ts";
import type { Reader } from "../store/store.ts";

/**
 * What a continuation must put on top of its starting commit: the work that is not there and should be, or
 * what undoes the work that is there and should not. `thread` is this run and those before it, latest first.
 */
export async function inheritedChanges(
  reader: Reader,
  thread: readonly RunState[],
  previous: RunState,
  lost: Notice["code"] | undefined,
): Promise<NetChange[]> {
  // A rewind that ended before it had a workspace still holds for the run that continues it.
  const rewindTo = thread.find(({ created }) => created.parentRunId === previous.id)?.created.rewindTo;
  const kept = { ...previous, writes: rewindTo ? writesBefore(previous, rewindTo) : previous.writes };

  // A rewind promises the files as they were, even when the branch that held them has been thrown away.
  if (rewindTo && (lost === "branch_gone" || lost === "pull_request_closed")) {
    const branch = previous.workspace?.continues?.branch;
    const onBranch = thread
      .slice(thread.indexOf(previous) + 1)
      .filter(({ pushed }) => branch && pushed?.branch === branch);
    return combined(reader, [...onBranch.reverse(), kept]);
  }
  if (!previous.pushed) return netChangesOf(reader, kept);

  const abandoned = await netChangesOf(reader, {
    ...previous,
    writes: previous.writes.slice(kept.writes.length),
  });
  return abandoned.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

async function combined(reader: Reader, runs: readonly RunState[]): Promise<NetChange[]> {
  const changes = new Map<string, NetChange>();
  for (const run of runs) {
    for (const change of await netChangesOf(reader, run)) {
      changes.set(change.path, { ...(changes.get(change.path) ?? change), after: change.after });
    }
  }
  return [...changes.values()].filter(({ before, after }) => before || after);
}

/** A resolution means nothing where its conflict is no longer `marked`. */
export function withoutResolutions(
  changes: readonly NetChange[],
  label: string,
  marked: readonly Conflict[] = [],
): NetChange[] {
  const paths = new Set(marked.map(({ path }) => path));
  return changes.filter(({ path, before }) => paths.has(path) || countConflicts(before?.bytes, label) === 0);
}

/** Adds to `marked` the files in which carried work brings markers, or may have left part of one. */
export function conflictsWithCarried(
  marked: readonly Conflict[],
  carried: readonly NetChange[],
  label: string,
  earlier: readonly Conflict[] = [],
): Conflict[] | undefined {
  const conflicts = new Map(marked.map((conflict) => [conflict.path, conflict]));
  for (const { path, after } of carried) {
    const isSuspect = countConflicts(after?.bytes, label) > 0 || earlier.some((each) => each.path === path);
    if (isSuspect && !conflicts.has(path)) conflicts.set(path, { path, kind: "carried" });
  }
  return conflicts.size > 0 ? [...conflicts.values()] : undefined;
}
