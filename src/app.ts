import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { createLoginLink, isAnyoneSignedIn } from "./accounts/credentials.ts";
import { createSandbox } from "./checks/create-sandbox.ts";
import type { Config } from "./config.ts";
import { startFeedback } from "./feedback/service.ts";
import { createApi } from "./http/api.ts";
import { listen } from "./http/listen.ts";
import { connectModel } from "./models/connect.ts";
import type { Model, ModelConfig } from "./models/model.ts";
import { startNotifications } from "./notifications/service.ts";
import { createRunLog } from "./runs/log.ts";
import { startOutbox } from "./runs/outbox.ts";
import { scriptedModel } from "./sample/scripted-model.ts";
import { startSchedules } from "./schedules/service.ts";
import { openStore, type Store } from "./store/store.ts";
import type { Service } from "./store/ticker.ts";
import { createWakeups } from "./store/wakeups.ts";
import type { WorkerContext } from "./worker/context.ts";
import { startWorker } from "./worker/worker.ts";
import { createRepositoryCaches } from "./workspace/cache.ts";

export interface App {
  /** Where this machine reaches the server. */
  url: string;
  publicUrl: string;
  /** An admin's token that lives as long as this process, for commands on the same machine. */
  localToken: string;
  /** Set while nobody is signed in. */
  loginLink?: string;
  close(): Promise<void>;
}

// This file is one folder below the package's root, both as source and as built.
const PAGE_DIR = fileURLToPath(new URL("../dist/web", import.meta.url));

function connectAnyModel(config: ModelConfig): Model {
  return config.kind === "scripted" ? scriptedModel : connectModel(config);
}

/** The one place where the parts are wired together. It starts everything that works without being asked. */
function startBackground(
  config: Config,
  store: Store,
  publicUrl: string,
): Service & { context: WorkerContext } {
  const { dataDir, branchPrefix, identity, env } = config;
  const wakeups = createWakeups();
  const context = {
    store,
    wakeups,
    log: createRunLog(wakeups),
    caches: createRepositoryCaches(join(dataDir, "repositories")),
    logger: pino({ level: config.logLevel, base: undefined }, process.stderr),
    sandbox: createSandbox({ dataDir, env }),
    connectModel: connectAnyModel,
    publicUrl,
    branchPrefix,
    identity,
  };
  const followers = [startWorker, startNotifications, startSchedules, startFeedback].map((start) =>
    start(context),
  );
  const services = [startOutbox(context, followers), ...followers];
  return {
    context,
    async stop() {
      await Promise.all(services.map((service) => service.stop()));
      await context.caches.close();
      await store.close();
    },
  };
}

export async function startApp(config: Config): Promise<App> {
  const store = await openStore(config);
  const listener = await listen(config).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const { dataDir, env, adminToken, metricsToken, oidc, proxies, publicUrl = listener.url } = config;
  const background = startBackground(config, store, publicUrl);
  const localToken = randomBytes(32).toString("base64url");
  const adminTokens = adminToken ? [localToken, adminToken] : [localToken];
  listener.serve(
    createApi({
      ...background.context,
      dataDir,
      env,
      adminTokens,
      metricsToken,
      oidc,
      proxies,
      pageDir: PAGE_DIR,
    }),
  );

  return {
    url: listener.url,
    publicUrl,
    localToken,
    loginLink: (await isAnyoneSignedIn(store))
      ? undefined
      : await store.transact((tx) => createLoginLink(tx, publicUrl)),
    async close() {
      await Promise.all([listener.close(), background.stop()]);
    },
  };
}

export async function startWithoutServing(config: Config): Promise<Service> {
  return startBackground(
    config,
    await openStore(config),
    config.publicUrl ?? `http://${config.host}:${config.port}`,
  );
}
