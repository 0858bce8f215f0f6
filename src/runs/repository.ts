import { repositoryVia } from "../connectors/repository.ts";
import { getRepository } from "../projects/projects.ts";
import type { Repository } from "../projects/repository.ts";
import type { RunState } from "../protocol/state.ts";
import type { Reader } from "../store/store.ts";

/** The repository that a run works on, with today's credentials: a connector's, or else the project's. */
export function repositoryOfRun(
  reader: Reader,
  { workspace, created }: RunState,
): Promise<Repository | undefined> {
  return workspace?.via ? repositoryVia(reader, workspace.via) : getRepository(reader, created.projectId);
}
