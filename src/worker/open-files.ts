import type { Files } from "../agent/write-path.ts";
import { getRepository } from "../projects/projects.ts";
import type { OpenedWorkspace } from "../protocol/events.ts";
import { type RunState, workspaceOf } from "../protocol/state.ts";
import type { Claim } from "../runs/claim.ts";
import { contentOf, netChangesOf } from "../runs/contents.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import type { WorkerContext } from "./context.ts";
import { type Origin, originOf } from "./origin.ts";
import { chooseStart } from "./starting-point.ts";

/** Builds the run's workspace: its logged commit under its logged writes. The first time, it chooses the commit. */
export async function openFiles(
  context: WorkerContext,
  claim: Claim,
  earlier: readonly RunState[],
  signal: AbortSignal,
): Promise<Files | undefined> {
  const { store } = context;
  const repository = await getRepository(store, claim.state.created.projectId);
  if (!repository) return undefined;
  const origin = originOf(context, claim.state, repository, signal);

  const opened = claim.state.workspace;
  if (!opened) await claim.append(await chooseStart(context, origin, claim.state, earlier));
  else if (!(await origin.has(opened.commit))) await reopenAtTip(origin, claim, opened);

  const { id } = claim.state;
  const changes = await netChangesOf(store, claim.state);
  const overlay = new Map(changes.map(({ path, after }) => [path, after]));
  return {
    workspace: createWorkspace(await origin.cache.snapshot(workspaceOf(claim.state).commit), { overlay }),
    readContent: (file) => contentOf(store, id, file),
  };
}

/** The cache was lost and the commit force-pushed away. The writes logged what they replaced, so they can still be merged. */
async function reopenAtTip(origin: Origin, claim: Claim, opened: OpenedWorkspace): Promise<void> {
  const { url, baseBranch, startBranch, continues } = opened;
  const commit = (await origin.tipOf(startBranch)) ?? (await origin.base()).commit;
  await claim.append([{ type: "workspace_opened", url, baseBranch, startBranch, continues, commit }]);
}
