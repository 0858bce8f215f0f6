import { listAgents, type SavedAgent } from "../agents/store.ts";
import { listConnectors } from "../connectors/store.ts";
import { listProfiles } from "../projects/profiles.ts";
import { getRepository, listProjects } from "../projects/projects.ts";
import { getProviderWithKey, listProviders } from "../projects/providers.ts";
import type { Repository } from "../projects/repository.ts";
import type { Reader } from "../store/store.ts";
import type { ProviderInUse } from "./providers.ts";

/** With keys and tokens in the clear. */
export interface StoredSettings {
  providers: ProviderInUse[];
  repositories: { name: string; repository: Repository }[];
  connectorNames: string[];
  agents: SavedAgent[];
}

/** Read all at once, so that the database is not held open while the network is waited for. */
export async function readStoredSettings(reader: Reader): Promise<StoredSettings> {
  const connectorNames = (await listConnectors(reader)).map(({ name }) => name);
  const settings: StoredSettings = {
    providers: [],
    repositories: [],
    connectorNames,
    agents: await listAgents(reader),
  };
  const profiles = await listProfiles(reader);
  for (const { id, kind } of await listProviders(reader)) {
    if (kind === "scripted") continue;
    const own = profiles.filter(({ providerId }) => providerId === id);
    settings.providers.push({ ...(await getProviderWithKey(reader, id)), profiles: own });
  }
  for (const { id, name } of await listProjects(reader)) {
    const repository = await getRepository(reader, id);
    if (repository) settings.repositories.push({ name, repository });
  }
  return settings;
}
