import { CacheLost } from "../git/damage.ts";
import type { PushResult } from "../git/push.ts";
import type { NetChange } from "../git/types.ts";
import type { Tip } from "../projects/base-branch.ts";
import { Problem } from "../protocol/problem.ts";
import {
  headOf,
  type Notice,
  type OpenedWorkspace,
  type PublishIntent,
  type Pushed,
} from "../protocol/run/delivery.ts";
import { workspaceOf } from "../protocol/run/state.ts";
import type { Claim } from "../runs/claim.ts";
import { netChangesOf } from "../runs/contents.ts";
import type { DeliveryContext } from "./context.ts";
import { withoutResolutions } from "./inheritance.ts";
import { say } from "./messages.ts";
import { tell } from "./notices.ts";
import { conflictsWith, findCommitOf, inspectBranch, type Origin } from "./origin.ts";
import { findOwnBranch } from "./own-branch.ts";
import { retrying } from "./retry.ts";
import { commitMerge, type Resolved, staleMerge } from "./update-branch.ts";

const ATTEMPTS = 3;

interface Work extends Resolved {
  claim: Claim;
  /** A free name for a new branch. */
  ownBranch: string;
  /** Awaited once the conflicts are known, before a commit is added to an open pull request. */
  beforeAdding(): Promise<unknown>;
}

/** Someone pushed between our look and our push. */
const MOVED = "moved";
type Attempt = Pushed | undefined | typeof MOVED;

/** Gets the run's changes onto a branch, without ever forcing. Undefined when the base already has them. */
export async function pushWork(
  context: DeliveryContext,
  origin: Origin,
  claim: Claim,
  intent: PublishIntent,
  beforeAdding: Work["beforeAdding"],
): Promise<Pushed | undefined> {
  const opened = workspaceOf(claim.state);
  const changes = await netChangesOf(context.store, claim.state);
  async function attempt(): Promise<Attempt> {
    const own = await findOwnBranch(origin, claim.state.id, context.branchPrefix);
    const work = { origin, claim, opened, changes, intent, ownBranch: own.branch, beforeAdding };
    if (own.commit) return landedEarlier(work, own.commit);
    // Others' renames are followed from there.
    if (!(await origin.has(opened.commit)) && opened.merge) throw staleMerge(opened.baseBranch);
    return opened.continues ? addToBranch(work, opened.continues) : startBranch(work);
  }
  for (let count = 1; count <= ATTEMPTS; count++) {
    try {
      const result = await attempt();
      if (result !== MOVED) return result;
    } catch (error) {
      if (!(error instanceof CacheLost) || count === ATTEMPTS) throw error;
    }
  }
  throw new Problem("conflict", say("delivery.branch_busy"));
}

/** The push landed and the log never heard. The notices, logged before it, tell what it was for. */
function landedEarlier({ claim, opened, ownBranch }: Work, commit: string): Pushed {
  const { notices } = claim.state;
  const diverted = notices.some(({ code }) => code === "branch_conflict" || code === "branch_checked_out");
  const restarted = notices.findLast(
    ({ code }) => code === "branch_gone" || code.startsWith("pull_request_"),
  );
  const baseBranch = restarted?.otherBranch ?? opened.baseBranch;
  return { branch: ownBranch, commit, baseBranch, forge: diverted ? "point" : "open" };
}

async function addToBranch(
  work: Work,
  continues: NonNullable<OpenedWorkspace["continues"]>,
): Promise<Attempt> {
  const { origin, opened, claim } = work;
  const found = await inspectBranch(origin, continues, opened.baseBranch);
  const { baseBranch } = found;
  if ("lost" in found) return restartFromBase(work, found.lost, continues.branch, baseBranch);

  const { tip } = found;
  const added = (commit: string): Pushed => ({
    ...tip,
    commit,
    baseBranch,
    forge: continues.aside ? "point" : "update",
  });
  const landed = tip.commit !== headOf(opened) && (await findCommitOf(origin, tip, [claim.state.id]));
  if (landed) return added(landed);

  const { commit, conflicts } = await addedTo(work, tip, baseBranch);
  if (conflicts.length > 0) await tell(claim, "branch_conflict", tip.branch, work.ownBranch, conflicts);
  else {
    await tellBaseConflict(origin, claim, { ...tip, commit: commit ?? tip.commit }, baseBranch);
    if (!commit) return added(tip.commit);
    if (!continues.aside) await work.beforeAdding();
    const pushed = await push(work, commit, tip.branch);
    if (pushed !== "checked_out") return pushed === MOVED ? MOVED : added(commit);
    await tell(claim, "branch_checked_out", tip.branch, work.ownBranch);
  }
  return pushOwnBranch(work, tip, { baseBranch, forge: "point" });
}

/** The work as a commit on a branch's tip, unless it conflicts there or adds nothing. */
async function addedTo(
  work: Work,
  tip: Tip,
  baseBranch: string,
): Promise<{ commit?: string; conflicts: string[] }> {
  const { origin, opened } = work;
  if (opened.merge) return commitMerge(work, opened.merge, tip, baseBranch);
  const { changes, conflicts } = await origin.cache.merge(tip.commit, work.changes, opened.commit);
  return { commit: conflicts.length === 0 ? await commitOf(work, tip, changes) : undefined, conflicts };
}

async function startBranch(work: Work): Promise<Attempt> {
  const { startBranch: branch, baseBranch } = work.opened;
  const commit = await work.origin.tipOf(branch);
  if (!commit) return restartFromBase(work, "branch_gone", branch, baseBranch);
  return pushOwnBranch(work, { branch, commit }, { baseBranch, forge: "open" });
}

async function restartFromBase(
  work: Work,
  why: Notice["code"],
  lostBranch: string,
  baseBranch: string,
): Promise<Attempt> {
  const base = await work.origin.baseOr(baseBranch);
  await tell(work.claim, why, lostBranch, base.branch);
  // With no branch to merge into, only what else the run did is left to publish.
  const { merge, ...opened } = work.opened;
  const rest = merge && {
    opened: { ...opened, commit: merge.base },
    changes: withoutResolutions(work.changes, work.origin.label),
  };
  return pushOwnBranch({ ...work, ...rest }, base, { baseBranch: base.branch, forge: "open" });
}

async function pushOwnBranch(
  work: Work,
  onto: Tip,
  purpose: Pick<Pushed, "baseBranch" | "forge">,
): Promise<Attempt> {
  const { ownBranch: branch } = work;
  const commit = await (work.opened.merge ? mergeOn(work, onto, purpose.baseBranch) : commitOn(work, onto));
  if (!commit) return undefined;
  if (purpose.forge === "open" && onto.branch !== purpose.baseBranch) {
    await tellBaseConflict(work.origin, work.claim, { ...onto, commit }, purpose.baseBranch, branch);
  }
  const pushed = await push(work, commit, branch);
  return pushed === "pushed" ? { branch, commit, ...purpose } : MOVED;
}

/** A worker that stalled after its look would bring back a branch that has since been merged and deleted. */
function push({ origin, claim }: Work, commit: string, branch: string): Promise<PushResult> {
  const { cache, remote, signal } = origin;
  return retrying(signal, async () => {
    await claim.confirm();
    return cache.push(remote, commit, branch, { signal });
  });
}

/**
 * On a conflict the commit goes where the run began, and the forge shows the conflict as it would a person's.
 * If that commit has left the branch, building on it would bring back history that someone removed, so the work
 * is merged onto the tip, where it wins only the lines that it changed.
 */
async function commitOn(work: Work, tip: Tip): Promise<string | undefined> {
  const { origin, opened } = work;
  const start = opened.commit;
  const { changes, conflicts } = await origin.cache.merge(tip.commit, work.changes, start);
  if (conflicts.length === 0) return commitOf(work, tip, changes);

  await tellConflict(work, tip, conflicts);
  if (await origin.leadsTo(start, tip)) {
    const result = await origin.cache.commit(start, work.changes, work.intent);
    if (result.kind === "made") return result.commit;
  }
  if (changes.length === 0) throw clash(tip, conflicts);
  return commitOf(work, tip, changes);
}

async function mergeOn(work: Work, tip: Tip, baseBranch: string): Promise<string | undefined> {
  const { commit, conflicts } = await addedTo(work, tip, baseBranch);
  if (conflicts.length > 0) await tellConflict(work, tip, conflicts);
  return commit;
}

async function tellConflict({ claim, ownBranch }: Work, tip: Tip, paths: string[]): Promise<void> {
  const isTold = claim.state.notices.some(
    ({ code, branch }) => code === "branch_conflict" && branch === tip.branch,
  );
  if (!isTold) await tell(claim, "base_conflict", tip.branch, ownBranch, paths);
}

/** Undefined when there is nothing to commit. */
async function commitOf(
  { origin, intent }: Work,
  tip: Tip,
  merged: NetChange[],
): Promise<string | undefined> {
  const result = await origin.cache.commit(tip.commit, merged, intent);
  if (result.kind === "conflict") throw clash(tip, result.paths);
  return result.kind === "made" ? result.commit : undefined;
}

function clash({ branch }: Tip, paths: string[]): Problem {
  return new Problem("conflict", say("delivery.clash", { branch, paths }));
}

/** Logs a conflict between the base and a whole branch, with its earlier runs' commits and people's. */
export async function tellBaseConflict(
  origin: Origin,
  claim: Claim,
  head: Tip,
  baseBranch: string,
  goesTo = head.branch,
): Promise<void> {
  const base = await origin.tipOf(baseBranch);
  if (!base) return;
  const paths = await conflictsWith(origin, head, { branch: baseBranch, commit: base });
  if (paths?.length !== 0) await tell(claim, "base_conflict", baseBranch, goesTo, paths);
}
