import { writeEntry } from "../agent/write-path.ts";
import { agentBranch } from "../projects/repository.ts";
import type { Notice, OpenedWorkspace } from "../protocol/events.ts";
import { branchOf, type RunState, workspaceOf } from "../protocol/state.ts";
import type { Entry } from "../runs/log.ts";
import { compare } from "../workspace/changes.ts";
import { loadOriginal } from "../workspace/files.ts";
import type { NetChange } from "../workspace/types.ts";
import type { WorkerContext } from "./context.ts";
import { inheritedChanges } from "./inheritance.ts";
import { notice } from "./notices.ts";
import { findCommitOf, inspectBranch, type Origin } from "./origin.ts";

interface Start extends Omit<OpenedWorkspace, "url" | "via"> {
  notices: Entry[];
  /** Why the earlier branch is not the starting point. */
  lost?: Notice["code"];
}

/** The entries that open a run's workspace: where it starts, why, and the unpublished work that it takes over. */
export async function chooseStart(
  context: WorkerContext,
  origin: Origin,
  state: RunState,
  earlier: readonly RunState[],
  via: OpenedWorkspace["via"],
): Promise<Entry[]> {
  // A run that ended before it had a workspace hands on what it would have been handed.
  const previous = earlier.find((run) => run.workspace);
  const { notices, lost, ...start } = previous
    ? await startAfter(context, origin, state, previous, earlier)
    : await startFromBase(origin, state.created.baseBranch);
  const opened = {
    type: "workspace_opened",
    url: origin.remote.url,
    via,
    ...start,
  } as const;

  const inherited = previous
    ? await inheritedChanges(context.store, [state, ...earlier], previous, lost)
    : [];
  if (!previous || inherited.length === 0) return [...notices, opened];

  const carry = (changes: NetChange[]): Promise<Entry[]> =>
    Promise.all(
      changes.map(async ({ path, before, after }) => writeEntry(await compare(path, before, after))),
    );
  const merged = await mergeOnto(origin, start.commit, inherited, "stop");
  if (merged) return [...notices, opened, ...(await carry(merged))];

  // On a conflict the run starts where the work did, and publishing decides where it goes.
  const old = workspaceOf(previous);
  if (!previous.pushed && old.startBranch === start.startBranch && (await origin.has(old.commit))) {
    return [...notices, { ...opened, commit: old.commit }, ...(await carry(inherited))];
  }
  const overwritten = (await mergeOnto(origin, start.commit, inherited, "overwrite")) ?? [];
  const conflict = notice("base_conflict", start.startBranch, agentBranch(context.branchPrefix, state.id));
  return [...notices, conflict, opened, ...(await carry(overwritten))];
}

async function startFromBase(origin: Origin, chosen?: string): Promise<Start> {
  const { branch, commit } = await origin.base(chosen);
  return { baseBranch: branch, startBranch: branch, commit, notices: [] };
}

async function startAfter(
  { branchPrefix }: WorkerContext,
  origin: Origin,
  state: RunState,
  previous: RunState,
  earlier: readonly RunState[],
): Promise<Start> {
  const baseBranch = previous.pushed?.baseBranch ?? workspaceOf(previous).baseBranch;
  const branch = branchOf(previous);
  const inherited = workspaceOf(previous).continues;
  const aside = previous.pushed ? previous.pushed.forge === "point" : inherited?.aside;
  const pullRequest = aside ? inherited?.pullRequest : previous.pullRequest;
  const continues = { branch: branch ?? baseBranch, pullRequest, aside };
  const found = await inspectBranch(origin, continues);
  if ("lost" in found) {
    const start = await startFromBase(origin);
    return { ...start, lost: found.lost, notices: [notice(found.lost, continues.branch, start.baseBranch)] };
  }

  const start = { baseBranch, startBranch: found.tip.branch, commit: found.tip.commit, notices: [] };
  if (!branch) return start;
  const runIds = earlier.map(({ id }) => id);
  const isOurs = branch.startsWith(branchPrefix) && (await findCommitOf(origin, found.tip, runIds));
  if (isOurs) return { ...start, continues };
  return {
    ...start,
    notices: [notice("branch_not_ours", branch, agentBranch(branchPrefix, state.id))],
  };
}

const SCRATCH_COMMIT = {
  message: "Carry inherited work over",
  author: { name: "Ridealong", email: "ridealong@localhost" },
  date: "2000-01-01T00:00:00.000Z",
};

/** The same changes, as they read on top of another commit. Undefined on a conflict. */
async function mergeOnto(
  { cache }: Origin,
  commit: string,
  changes: NetChange[],
  onConflict: "stop" | "overwrite",
): Promise<NetChange[] | undefined> {
  const result = await cache.commit(commit, changes, SCRATCH_COMMIT, { onConflict });
  if (result.kind !== "made") return result.kind === "unchanged" ? [] : undefined;
  const [from, to] = [await cache.snapshot(commit), await cache.snapshot(result.commit)];
  const merged: NetChange[] = [];
  for (const { path } of changes) {
    merged.push({ path, before: await loadOriginal(from, path), after: await loadOriginal(to, path) });
  }
  return merged.filter(({ before, after }) => before || after);
}
