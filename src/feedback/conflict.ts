import { conflictsWith, type OriginContext, originOf } from "../delivery/origin.ts";
import type { Repository } from "../projects/repository.ts";
import { branchOf, type RunState } from "../protocol/run/state.ts";
import { hasWork } from "../review/conflicts.ts";
import type { RunsContext } from "../runs/context.ts";
import { updateWatch, type Watch } from "./watches.ts";

export type FeedbackContext = RunsContext & OriginContext;

interface Watched {
  watch: Watch;
  latest: RunState;
  repository: Repository;
  baseBranch: string;
}

/**
 * The id of a conflict between a pull request and its base, if it has a new one. It goes by the branch's commit, so that
 * what an update could not resolve is not tried again at each move of the base. Git is asked, because forges work this out
 * late, or not at all.
 */
export async function pendingConflict(
  context: FeedbackContext,
  { watch, latest, repository, baseBranch }: Watched,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { branch } = watch;
  // An update would go where the latest run's work went, and would publish what a person has held back.
  if (!branch || (branchOf(latest) ?? branch) !== branch || (hasWork(latest) && !latest.pushed))
    return undefined;
  const origin = originOf(context, latest, repository, signal);
  try {
    const [head, base] = [await origin.tipOf(branch), await origin.tipOf(baseBranch)];
    const [id, mergesCleanly] = [`conflict ${head}`, `${head} ${base}`];
    if (!head || !base || watch.handled.includes(id) || watch.mergesCleanly === mergesCleanly)
      return undefined;
    const paths = await conflictsWith(origin, { branch, commit: head }, { branch: baseBranch, commit: base });
    if (paths?.length !== 0) return id;
    await context.store.transact((tx) => updateWatch(tx, watch, { mergesCleanly }));
    return undefined;
  } finally {
    await origin.cache.unpin(latest.id);
  }
}
