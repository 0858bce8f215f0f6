import type { Forge } from "../forges/forge.ts";
import { isRefusal } from "../forges/refusal.ts";
import type { Commit, OnProgress, RepositoryCache } from "../git/cache.ts";
import { markerLabel } from "../git/markers.ts";
import type { MergedBranches } from "../git/merge-branches.ts";
import type { Remote } from "../git/types.ts";
import { fetchBase, type Tip } from "../projects/base-branch.ts";
import { forgeOf, type Repository, remoteOf } from "../projects/repository.ts";
import type { PullRequest } from "../protocol/forges.ts";
import type { Merge, Notice, OpenedWorkspace } from "../protocol/run/delivery.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { DeliveryContext } from "./context.ts";
import { say } from "./messages.ts";
import { retrying, retryingForge } from "./retry.ts";

/** Each of a run's commits carries this trailer. It is how a branch is known to be a run's, and a push to have landed. */
export const RUN_TRAILER = "Ridealong-Run";
const HISTORY_DEPTH = 100;

/** A run's repository, and the questions that opening and publishing both ask of it. They outlast a passing fault. */
export interface Origin {
  remote: Remote;
  forge?: Forge;
  cache: RepositoryCache;
  signal: AbortSignal;
  /** Undefined only when the remote says that the branch is absent. */
  tipOf(branch: string): Promise<string | undefined>;
  branches(): Promise<ReadonlySet<string>>;
  base(branch?: string): Promise<Tip>;
  /** The branch that the work was meant for, while that exists, and else the project's base branch. */
  baseOr(branch: string): Promise<Tip>;
  /** Undefined when the commits share no history. They are looked for down the whole of these branches. */
  forkPoint(commits: [string, string], branches: string[]): Promise<string | undefined>;
  /** Whether a branch's history holds a commit. */
  leadsTo(commit: string, tip: Tip): Promise<boolean>;
  /** Fetches the commit if need be. The one that the run's own merge made is made again. */
  has(commit: string): Promise<boolean>;
  /** Undefined when the remote no longer has one of the commits. */
  merge(merge: Merge): Promise<MergedBranches | undefined>;
  /** What marks this thread's conflicts. */
  label: string;
  /** Finds a commit near the tip of a branch, fetching deeper only if the tip is not it. */
  find(tip: Tip, matches: (commit: Commit) => boolean): Promise<string | undefined>;
}

export type OriginContext = Pick<DeliveryContext, "caches" | "wakeups">;

export function originOf(
  context: OriginContext,
  state: RunState,
  repository: Repository,
  signal: AbortSignal,
): Origin {
  const cache = context.caches.of(state.created.projectId);
  const remote = remoteOf(repository);
  const onProgress: OnProgress = (percent) =>
    context.wakeups.publish(state.id, {
      kind: "text",
      after: state.seq,
      ...(percent === undefined ? { text: "" } : say("delivery.fetching", { percent })),
    });
  const options = { pin: `${state.id}-tip`, signal, onProgress };
  const forge = forgeOf(repository);
  const tipOf = (branch: string, depth?: number): Promise<string | undefined> =>
    retrying(signal, () => cache.fetchBranch(remote, branch, { ...options, depth }));
  const base = (branch?: string): Promise<Tip> =>
    retrying(signal, () => fetchBase(cache, repository, { ...options, branch }));
  const forkPoint: Origin["forkPoint"] = (commits, branches) =>
    retrying(signal, () => cache.forkPoint(remote, commits, branches, options));
  const held = { ...options, pin: state.id };
  const label = markerLabel(state.created.threadId);
  const merge: Origin["merge"] = (commits) =>
    retrying(signal, () => cache.ensureMerge(remote, commits, label, held));
  return {
    remote,
    forge: forge && retryingForge(forge, signal),
    cache,
    signal,
    tipOf,
    branches: () => retrying(signal, () => cache.branches(remote, options)),
    base,
    async baseOr(branch) {
      const commit = await tipOf(branch);
      return commit ? { branch, commit } : base();
    },
    forkPoint,
    leadsTo: async (commit, tip) =>
      commit === tip.commit || (await forkPoint([commit, tip.commit], [tip.branch])) === commit,
    async has(commit) {
      const made = state.workspace?.commit === commit && state.workspace.merge;
      if (made) return (await merge(made))?.commit === commit;
      return retrying(signal, () => cache.ensureCommit(remote, commit, held));
    },
    merge,
    label,
    async find({ branch, commit }, matches) {
      if ((await cache.history(commit, 1)).some(matches)) return commit;
      await tipOf(branch, HISTORY_DEPTH);
      return (await cache.history(commit, HISTORY_DEPTH)).find(matches)?.id;
    },
  };
}

/** The commit of the base that a run's starting files build on. Undefined when they share no history. */
export async function forkOf(
  origin: Origin,
  { commit, merge, startBranch, baseBranch }: OpenedWorkspace,
): Promise<string | undefined> {
  if (merge || startBranch === baseBranch) return merge?.base ?? commit;
  const base = await origin.baseOr(baseBranch);
  return origin.forkPoint([commit, base.commit], [startBranch, base.branch]);
}

/** The paths in which a whole branch conflicts with the base. Undefined when they share no history, and so cannot merge. */
export async function conflictsWith(origin: Origin, head: Tip, base: Tip): Promise<string[] | undefined> {
  const fork = await origin.forkPoint([head.commit, base.commit], [head.branch, base.branch]);
  return fork ? origin.cache.conflicts(fork, head.commit, base.commit) : undefined;
}

export function findCommitOf(
  origin: Origin,
  tip: Tip,
  runIds: readonly string[],
): Promise<string | undefined> {
  return origin.find(tip, ({ message }) => runIds.some((id) => message.includes(`\n${RUN_TRAILER}: ${id}`)));
}

type Loss = Extract<Notice["code"], "branch_gone" | `pull_request_${string}`>;

/** The base and the pull request are as the forge has them now: a person may have changed either. */
type Inspection = { baseBranch: string } & ({ tip: Tip; pullRequest?: PullRequest } | { lost: Loss });

/** Whether an earlier run's branch can still be added to. A forge that cannot be reached is an error, never "gone". */
export async function inspectBranch(
  origin: Origin,
  { branch, pullRequest }: NonNullable<OpenedWorkspace["continues"]>,
  knownBase: string,
): Promise<Inspection> {
  const commit = await origin.tipOf(branch);
  const found =
    pullRequest &&
    (await origin.forge?.getPullRequest(pullRequest.number, origin.signal).catch((error: unknown) => {
      if (commit || !isRefusal(error, 404)) throw error;
      return undefined;
    }));
  const baseBranch = found?.baseBranch ?? knownBase;
  if (!commit) return { baseBranch, lost: "branch_gone" };
  if (found && found.state !== "open") return { baseBranch, lost: `pull_request_${found.state}` };
  return {
    baseBranch,
    tip: { branch, commit },
    pullRequest: pullRequest && { ...pullRequest, draft: (found ?? pullRequest).draft },
  };
}
