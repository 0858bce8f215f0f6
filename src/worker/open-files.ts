import { forgeConnectorsAmong, repositoryVia } from "../connectors/repository.ts";
import { configFor } from "../connectors/scope.ts";
import { describeBranch } from "../delivery/branch-work.ts";
import { type Origin, originOf } from "../delivery/origin.ts";
import { chooseStart, reopenAtTip } from "../delivery/starting-point.ts";
import { loadGuard } from "../guard/guard.ts";
import { LIMITS } from "../protocol/limits.ts";
import { Problem } from "../protocol/problem.ts";
import { headOf, type OpenedWorkspace } from "../protocol/run/delivery.ts";
import { type RunState, workspaceOf } from "../protocol/run/state.ts";
import { asIfAppended, submit } from "../review/submit.ts";
import { placeTakenComments, type StartingFiles } from "../review/thread-comments.ts";
import type { Files } from "../review/work.ts";
import type { Claim } from "../runs/claim.ts";
import { contentOf, overlayOf } from "../runs/contents.ts";
import { repositoryOfRun } from "../runs/repository.ts";
import { earlierRuns } from "../runs/thread.ts";
import { isOutage, isOwnProblem } from "../store/failures.ts";
import type { Reader } from "../store/store.ts";
import { compare } from "../workspace/changes.ts";
import { loadOriginal } from "../workspace/files.ts";
import type { Change } from "../workspace/types.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import type { WorkerContext } from "./context.ts";
import { say } from "./messages.ts";

/** One worker's turn at one run. */
export interface Turn {
  context: WorkerContext;
  claim: Claim;
  signal: AbortSignal;
}

/** Builds the run's workspace: its logged commit under its logged writes. The first time, it chooses the commit. */
export async function openFiles(turn: Turn): Promise<Files | undefined> {
  const { context, claim, signal } = turn;
  const opened = claim.state.workspace;
  // A repository that is linked in the middle of a run does not reach it.
  if (!opened && claim.state.head > 0) return undefined;
  const earlier = opened ? [] : await earlierRuns(context.log, context.store, claim.state);
  const via = opened ? undefined : await inheritedVia(turn, earlier);
  const repository = await (via
    ? repositoryVia(context.store, via)
    : repositoryOfRun(context.store, claim.state));
  if (!repository) return undefined;
  const origin = originOf(context, claim.state, repository, signal);

  if (!opened)
    return begin(turn, origin, earlier, await chooseStart(context, origin, claim.state, earlier, via));
  if (!(await origin.has(opened.commit))) await reopenAtTip(origin, claim);
  return filesAt(turn, origin, claim.state);
}

/** One append says where the run starts, and holds the work and the comments that it takes over. */
async function begin(
  turn: Turn,
  origin: Origin,
  earlier: readonly RunState[],
  { entries, carried }: Awaited<ReturnType<typeof chooseStart>>,
): Promise<Files> {
  const { context, claim } = turn;
  // Its comments have no place in this workspace yet, so the carried work says nothing about them.
  const opened = { ...asIfAppended(claim.state, entries), comments: [] };
  const files = await filesAt(turn, origin, opened);
  const changes = await Promise.all(carried.map(({ path, before, after }) => compare(path, before, after)));
  const verdict = await submit(files, opened, { cause: "carried", changes });

  const state = { ...asIfAppended(opened, verdict.entries), comments: claim.state.comments };
  const placing = await placeTakenComments(
    context.store,
    state,
    startingFiles(context.store, origin, state, earlier, changes),
  );
  const isFirst = !earlier.some(({ workspace }) => workspace);
  const branchWork = isFirst ? await describeBranch(context.store, origin, state) : undefined;
  const opening = entries.map((entry) =>
    entry.type === "workspace_opened" ? { ...entry, branchWork } : entry,
  );
  await claim.append([...opening, ...verdict.entries, ...placing]);
  return files;
}

function startingFiles(
  reader: Reader,
  origin: Origin,
  state: RunState,
  earlier: readonly RunState[],
  carried: readonly Change[],
): StartingFiles {
  const opened = workspaceOf(state);
  const { commit: start, startBranch, baseBranch } = opened;
  const head = headOf(opened);
  async function readAt(commit: string | undefined, path: string): Promise<Buffer | undefined> {
    if (!commit) return undefined;
    const snapshot = await origin.cache.snapshot(commit);
    if ((await loadGuard(reader, state.created.projectId, snapshot)).isHidden(path)) return undefined;
    if ((snapshot.entries.get(path)?.size ?? 0) > LIMITS.fileBytes) return undefined;
    return (await loadOriginal(snapshot, path))?.bytes;
  }
  async function read(path: string): Promise<Buffer | undefined> {
    if (!state.writes.some((write) => write.path === path && !write.blocked)) return readAt(start, path);
    return carried.find((change) => change.path === path)?.after?.bytes;
  }
  return {
    read,
    async pathOf(old, content) {
      for (const [path, { size }] of (await origin.cache.snapshot(start)).entries)
        if (size === content.length && (await read(path))?.equals(content)) return path;
      // A merge may have changed it too.
      for (const { workspace } of [state, ...earlier]) {
        const from = workspace?.merge?.head;
        const path = from && (await origin.has(from)) && (await origin.cache.renames(from, start)).get(old);
        if (path) return path;
      }
      return undefined;
    },
    async readOnForge(path, side, named = head) {
      const commit = await origin.find({ branch: startBranch, commit: head }, ({ id }) =>
        id.startsWith(named),
      );
      if (!commit || side === "new") return readAt(commit, path);
      // A pull request is shown against where its branch left the base.
      const base = await origin.baseOr(baseBranch);
      return readAt(await origin.forkPoint([commit, base.commit], [startBranch, base.branch]), path);
    },
  };
}

/** Opens a repository with the credentials of the first of the run's forge connectors that has it. */
export async function openThroughConnector(
  turn: Turn,
  repository: string,
  branch: string | undefined,
): Promise<Files> {
  const { context, claim, signal } = turn;
  const { connectorIds, baseBranch } = claim.state.created;
  let refusal = new Problem("invalid", say("worker.no_forge_connector"));
  for (const connectorId of await forgeConnectorsAmong(context.store, connectorIds)) {
    try {
      await configFor(context.store, connectorId, claim.state.created);
      const via = { connectorId, repository };
      const origin = originOf(context, claim.state, await repositoryVia(context.store, via), signal);
      const tip = await origin.base(branch ?? baseBranch);
      const start = { baseBranch: tip.branch, startBranch: tip.branch, commit: tip.commit };
      await claim.append([{ type: "workspace_opened", url: origin.remote.url, via, ...start }]);
      return await filesAt(turn, origin, claim.state);
    } catch (error) {
      if (!isOwnProblem(error) || claim.state.workspace) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** What an earlier run opened through a connector is opened again, by whichever of this run's connectors reaches it. */
async function inheritedVia(
  { context, claim }: Turn,
  earlier: readonly RunState[],
): Promise<OpenedWorkspace["via"]> {
  const opened = earlier.find((run) => run.workspace)?.workspace;
  if (!opened?.via) return undefined;
  const { repository } = opened.via;
  const { connectorIds } = claim.state.created;
  if (connectorIds.includes(opened.via.connectorId)) return opened.via;
  for (const connectorId of await forgeConnectorsAmong(context.store, connectorIds)) {
    const reached = await repositoryVia(context.store, { connectorId, repository }).catch(
      (error: unknown) => {
        if (isOutage(error)) throw error;
      },
    );
    if (reached?.url === opened.url) return { connectorId, repository };
  }
  throw new Problem("invalid", say("worker.connector_missing", { repository }));
}

async function filesAt({ context: { store } }: Turn, origin: Origin, state: RunState): Promise<Files> {
  const snapshot = await origin.cache.snapshot(workspaceOf(state).commit);
  let guard = await loadGuard(store, state.created.projectId, snapshot);
  return {
    workspace: createWorkspace(snapshot, {
      overlay: await overlayOf(store, state),
      isHidden: (path) => guard.isHidden(path),
    }),
    get guard() {
      return guard;
    },
    async reloadGuard() {
      guard = await loadGuard(store, state.created.projectId, snapshot);
    },
    readContent: (file) => contentOf(store, state.id, file),
  };
}
