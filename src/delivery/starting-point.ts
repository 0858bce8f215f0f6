import type { NetChange } from "../git/types.ts";
import type { Tip } from "../projects/base-branch.ts";
import type { Notice, OpenedWorkspace } from "../protocol/run/delivery.ts";
import { branchOf, type RunState, workspaceOf } from "../protocol/run/state.ts";
import type { Claim } from "../runs/claim.ts";
import type { Entry } from "../runs/log.ts";
import type { DeliveryContext } from "./context.ts";
import { conflictsWithCarried, inheritedChanges, withoutResolutions } from "./inheritance.ts";
import { notice } from "./notices.ts";
import { findCommitOf, inspectBranch, type Origin } from "./origin.ts";
import { findOwnBranch, spellingsOf } from "./own-branch.ts";
import { mergeBase, staleMerge } from "./update-branch.ts";

interface Start extends Omit<OpenedWorkspace, "url" | "via"> {
  notices: Entry[];
  /** Why the earlier branch is not the starting point. */
  lost?: Notice["code"];
}

/** The entries that say where a run starts and why, and the unpublished work that it takes over. */
export async function chooseStart(
  context: DeliveryContext,
  origin: Origin,
  state: RunState,
  earlier: readonly RunState[],
  via: OpenedWorkspace["via"],
): Promise<{ entries: Entry[]; carried: NetChange[] }> {
  // A run that ended before it had a workspace hands on what it would have been handed.
  const previous = earlier.find((run) => run.workspace);
  const { notices, lost, ...start } = previous
    ? await startAfter(context, origin, state, previous, earlier)
    : startAt(await origin.base(state.created.baseBranch));
  const opened = { type: "workspace_opened", url: origin.remote.url, via, ...start } as const;
  if (!previous) return { entries: [opened], carried: [] };

  // A merge that was not pushed is work like any other, and is taken over by making it again.
  const isUpdate = state.created.update || (previous.workspace?.merge && !previous.pushed);
  const head = { branch: start.startBranch, commit: start.commit };
  const { merged, notices: aboutMerge = [] } =
    isUpdate && start.startBranch !== start.baseBranch
      ? await mergeBase(context.store, origin, state, earlier, {
          head,
          base: await origin.baseOr(start.baseBranch),
        })
      : {};
  notices.push(...aboutMerge);

  const inherited = withoutResolutions(
    await inheritedChanges(context.store, [state, ...earlier], previous, lost),
    origin.label,
    merged?.conflicts,
  );
  const onto = { ...opened, ...merged };
  if (inherited.length === 0) return { entries: [...notices, onto], carried: [] };

  const { commit, changes, clashes } = await carryOver(origin, previous, inherited, onto);
  if (clashes.length > 0) {
    const { branch } = start.continues ?? (await findOwnBranch(origin, state.id, context.branchPrefix));
    notices.push(notice("base_conflict", merged ? start.baseBranch : start.startBranch, branch, clashes));
  }
  const conflicts = conflictsWithCarried(
    merged?.conflicts ?? [],
    changes,
    origin.label,
    previous.workspace?.conflicts,
  );
  return { entries: [...notices, { ...onto, commit, conflicts }], carried: changes };
}

/** Puts inherited work on a run's starting files. In a merge its conflicts are marked, and the rest are `clashes`. */
async function carryOver(
  origin: Origin,
  previous: RunState,
  inherited: NetChange[],
  { commit, startBranch, merge }: OpenedWorkspace,
): Promise<{ commit: string; changes: NetChange[]; clashes: string[] }> {
  const old = workspaceOf(previous);
  const from = previous.pushed?.commit ?? old.commit;
  const merged = await origin.cache.merge(commit, inherited, from, merge && origin.label);
  if (previous.pushed || merge || old.merge || old.conflicts)
    return { commit, changes: merged.changes, clashes: merged.conflicts };

  // On a conflict the run starts where the work did, and publishing decides where it goes.
  const goesBack = merged.conflicts.length > 0 && old.startBranch === startBranch && (await origin.has(from));
  const { changes, conflicts } = goesBack ? await origin.cache.merge(from, inherited, from) : merged;
  // A conflict in work that was never published has been before nobody's eyes.
  const clashes = [...new Set([...conflicts, ...(previous.conflict?.paths ?? [])])];
  return { commit: goesBack ? from : commit, changes, clashes };
}

/** The cache was lost and the commit force-pushed away. The writes logged what they replaced, so they can still be merged. */
export async function reopenAtTip(origin: Origin, claim: Claim): Promise<void> {
  const { url, via, baseBranch, startBranch, continues, merge, conflicts } = workspaceOf(claim.state);
  if (merge) throw staleMerge(baseBranch);
  const commit = (await origin.tipOf(startBranch)) ?? (await origin.baseOr(baseBranch)).commit;
  await claim.append([
    { type: "workspace_opened", url, via, baseBranch, startBranch, continues, conflicts, commit },
  ]);
}

function startAt({ branch, commit }: Tip): Start {
  return { baseBranch: branch, startBranch: branch, commit, notices: [] };
}

async function startAfter(
  { branchPrefix }: DeliveryContext,
  origin: Origin,
  state: RunState,
  previous: RunState,
  earlier: readonly RunState[],
): Promise<Start> {
  const knownBase = previous.pushed?.baseBranch ?? workspaceOf(previous).baseBranch;
  const branch = branchOf(previous);
  const inherited = workspaceOf(previous).continues;
  const aside = previous.pushed ? previous.pushed.forge === "point" : inherited?.aside;
  const pullRequest = aside ? inherited?.pullRequest : previous.pullRequest;
  const continues = { branch: branch ?? knownBase, pullRequest, aside };
  const found = await inspectBranch(origin, continues, knownBase);
  const { baseBranch } = found;
  if ("lost" in found) {
    const start = startAt(await origin.baseOr(baseBranch));
    return { ...start, lost: found.lost, notices: [notice(found.lost, continues.branch, start.baseBranch)] };
  }

  const start = { baseBranch, startBranch: found.tip.branch, commit: found.tip.commit, notices: [] };
  if (!branch) return start;
  const runIds = earlier.map(({ id }) => id);
  const isOurs =
    spellingsOf(branchPrefix).some((prefix) => branch.startsWith(prefix)) &&
    (await findCommitOf(origin, found.tip, runIds));
  if (isOurs) return { ...start, continues: { ...continues, pullRequest: found.pullRequest } };
  const own = await findOwnBranch(origin, state.id, branchPrefix);
  return { ...start, notices: [notice("branch_not_ours", branch, own.branch)] };
}
