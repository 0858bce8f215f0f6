import { BASE_LABEL } from "../git/markers.ts";
import type { MergedBranches } from "../git/merge-branches.ts";
import type { NetChange } from "../git/types.ts";
import { loadGuard } from "../guard/guard.ts";
import type { Tip } from "../projects/base-branch.ts";
import { Problem } from "../protocol/problem.ts";
import type { Merge, OpenedWorkspace, PublishIntent } from "../protocol/run/delivery.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Reader } from "../store/store.ts";
import { storageFilter } from "../workspace/edit/writable.ts";
import { createFiles } from "../workspace/files.ts";
import { say } from "./messages.ts";
import { notice } from "./notices.ts";
import type { Origin } from "./origin.ts";

// Merging the base into a branch. The merged files are where the workspace starts, and the run's writes resolve what
// is marked in them. Only publishing makes a commit that has the two branches as its parents.

interface Update {
  notices: NewEvent[];
  /** Absent when there is nothing to merge, or a person has to do it. */
  merged?: Required<Pick<OpenedWorkspace, "commit" | "merge" | "conflicts">>;
}

/** `earlier` holds the runs that this one continues, latest first. */
export async function mergeBase(
  reader: Reader,
  origin: Origin,
  { created }: RunState,
  earlier: readonly RunState[],
  { head, base }: Record<"head" | "base", Tip>,
): Promise<Update> {
  const branches = [base.branch, head.branch] as const;
  const shared = await origin.forkPoint([head.commit, base.commit], [...branches]);
  const removed = await removedFromBase(origin, earlier, { head, base }, shared);
  if (shared === base.commit && !removed) return { notices: [notice("up_to_date", ...branches)] };
  const fork = removed ?? shared;
  if (!fork) return { notices: [notice("base_conflict", ...branches)] };

  const merge = { head: head.commit, base: base.commit, fork };
  const merged = await origin.merge(merge);
  if (!merged) throw staleMerge(base.branch);
  const byHand = await beyondAgent(reader, origin, created.projectId, merged);
  if (byHand.length > 0) return { notices: [notice("merge_by_hand", ...branches, byHand)] };
  return {
    notices: removed ? [notice("base_rewritten", ...branches)] : [],
    merged: { commit: merged.commit, merge, conflicts: merged.conflicts },
  };
}

/**
 * The commit of the base that the branch last built on, if the base has since been rewritten without it. Measured from
 * where git would, all that was removed from the base would count as the branch's own work, and come back.
 */
async function removedFromBase(
  origin: Origin,
  earlier: readonly RunState[],
  { head, base }: Record<"head" | "base", Tip>,
  shared: string | undefined,
): Promise<string | undefined> {
  const { workspace, pushed } =
    earlier.find((run) => run.pushed && (run.workspace?.merge || run.pushed.forge === "open")) ?? {};
  if (!pushed || pushed.baseBranch !== base.branch) return undefined;
  const isFirst = workspace?.startBranch === base.branch && (await origin.has(pushed.commit));
  const left = isFirst ? (await origin.cache.history(pushed.commit, 1))[0]?.parent : workspace?.merge?.base;
  if (!left || left === shared || !(await origin.leadsTo(left, head))) return undefined;
  // A person may have merged the base since.
  return (await origin.forkPoint([left, base.commit], [head.branch, base.branch])) === shared
    ? left
    : undefined;
}

async function beyondAgent(
  reader: Reader,
  { cache, label }: Origin,
  projectId: string,
  { commit, conflicts, unmarked }: MergedBranches,
): Promise<string[]> {
  const snapshot = await cache.snapshot(commit);
  const guard = await loadGuard(reader, projectId, snapshot);
  const files = createFiles(snapshot, { overlay: new Map() });
  // A file that git moved out of the way is still the file that a rule protects.
  const ownName = (path: string): string =>
    path.replace(new RegExp(`~(${label}|${BASE_LABEL})(_\\d+)?$`), "");
  const paths = unmarked.map(ownName);
  for (const path of conflicts.map(({ path }) => ownName(path))) {
    if (guard.isOffLimits(path) || (await storageFilter(files, path))) paths.push(path);
  }
  return [...new Set(paths)].sort();
}

/** What publishing has to commit. */
export interface Resolved {
  origin: Origin;
  opened: OpenedWorkspace;
  changes: NetChange[];
  intent: PublishIntent;
}

/** The merge commit on the branch's tip. If what was pushed there meanwhile conflicts, it is on the commit that was merged. */
export async function commitMerge(
  { origin, opened, changes, intent }: Resolved,
  { head, base }: Merge,
  tip: Tip,
  baseBranch: string,
): Promise<{ commit?: string; conflicts: string[] }> {
  const { cache } = origin;
  // The base may have moved on, but what it has dropped must not come back through this branch.
  if (!(await origin.leadsTo(base, await origin.baseOr(baseBranch)))) throw staleMerge(baseBranch);
  const resolved = await cache.commit(opened.commit, changes, intent);
  if (resolved.kind === "conflict") throw staleMerge(tip.branch);
  const content = resolved.kind === "made" ? resolved.commit : opened.commit;
  const asMerged = (): Promise<string> => cache.commitFiles(content, [head, base], intent);
  if (tip.commit === head) return { commit: await asMerged(), conflicts: [] };

  const both = await cache.mergeBranches({ head: content, base: tip.commit, fork: head }, origin.label);
  const conflicts = [...both.conflicts.map(({ path }) => path), ...both.unmarked];
  if (conflicts.length > 0) {
    // Building on a commit that has left the branch would bring back history that someone removed.
    if (!(await origin.leadsTo(head, tip))) throw staleMerge(tip.branch);
    return { commit: await asMerged(), conflicts };
  }
  const hasBase = (await origin.forkPoint([base, tip.commit], [tip.branch, baseBranch])) === base;
  const commit = await cache.commitFiles(both.commit, hasBase ? [tip.commit] : [tip.commit, base], intent);
  return { commit: commit === tip.commit ? undefined : commit, conflicts };
}

export function staleMerge(branch: string): Problem {
  return new Problem("conflict", say("delivery.merge_stale", { branch }));
}
