import { repositoryVia } from "../connectors/repository.ts";
import { configFor } from "../connectors/scope.ts";
import { getRepository } from "../projects/projects.ts";
import type { Repository } from "../projects/repository.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";

/** The repository that a run works on, with today's credentials: a connector's, or else the project's. */
export async function repositoryOfRun(
  reader: Reader,
  { workspace, created }: RunState,
): Promise<Repository | undefined> {
  const repository = await (workspace?.via
    ? repositoryVia(reader, workspace.via)
    : getRepository(reader, created.projectId));
  if (workspace?.via) await configFor(reader, workspace.via.connectorId, created);
  if (repository && workspace && repository.url !== workspace.url) {
    throw new Problem("conflict", say("run.other_repository", { url: workspace.url }));
  }
  return repository;
}
