import { type StandInKind, startForge } from "./forges/stand-in.ts";
import { startWithProject } from "./server.ts";

/** Like `startWithProject`, with the repository behind a stand-in forge. */
export async function startWithForge(
  options: Parameters<typeof startWithProject>[0] & { forge?: StandInKind } = {},
) {
  const ready = await startWithProject(options);
  const forge = await startForge(options.forge ?? "github", { repositoryPath: ready.repository.path });
  await ready.api.patch(`/projects/${ready.projectId}`, { repository: forge.repository });
  return { ...ready, forge };
}
