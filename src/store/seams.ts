import type { Logger } from "pino";
import { type Jobs, soleJobs } from "./jobs/jobs.ts";
import { openStore, type StoreSettings } from "./open.ts";
import { takeOwnFolder } from "./own-folder.ts";
import { endCredentialsIfRestored } from "./postgres/restored.ts";
import type { Store } from "./store.ts";
import { createWakeups, type Wakeups } from "./wakeups.ts";

/** All that differs between one process on SQLite and many on PostgreSQL. */
export interface Seams {
  store: Store;
  wakeups: Wakeups;
  jobs: Jobs;
  /** Where this process alone keeps its caches: the data folder, or a folder in it. */
  ownDir: string;
  close(): Promise<void>;
}

export async function openSeams(settings: StoreSettings, logger: Logger): Promise<Seams> {
  const { dataDir, databaseUrl } = settings;
  const store = await openStore(settings);
  const opened: { close(): unknown }[] = [store];
  async function close(): Promise<void> {
    for (const part of opened.splice(0).reverse()) await part.close();
  }
  if (!databaseUrl) return { store, wakeups: createWakeups(), jobs: soleJobs, ownDir: dataDir, close };

  try {
    if (await endCredentialsIfRestored(store))
      logger.warn(
        "the database was restored from a dump, so every session, API token and sign-in link has ended",
      );
    const folder = takeOwnFolder(dataDir);
    opened.push(folder);
    const wakeups = await (await import("./postgres/wakeups.ts")).connectWakeups(databaseUrl, logger);
    opened.push(wakeups);
    const jobs = await (await import("./jobs/shared-jobs.ts")).connectJobs(databaseUrl, store, logger);
    opened.push(jobs);
    return { store, wakeups, jobs, ownDir: folder.path, close };
  } catch (error) {
    await close();
    throw error;
  }
}
