import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Logger } from "pino";
import { createFirstLink } from "./accounts/links.ts";
import { createOidcClient } from "./accounts/oidc-client.ts";
import { createInstalls } from "./agents/installs.ts";
import { createSandbox } from "./checks/create-sandbox.ts";
import type { Sandbox } from "./checks/sandbox.ts";
import type { Config } from "./config.ts";
import { startFeedback } from "./feedback/service.ts";
import { createRepositoryCaches } from "./git/cache.ts";
import { createApi } from "./http/api.ts";
import { type Listener, listen } from "./http/listen.ts";
import { workerMetricsApp } from "./http/metrics.ts";
import { createLogger } from "./metrics/logger.ts";
import { createMetrics } from "./metrics/metrics.ts";
import { observeRuns } from "./metrics/observe-runs.ts";
import type { Metrics } from "./metrics/types.ts";
import { connectModel } from "./models/connect.ts";
import { startNotifications } from "./notifications/service.ts";
import { startRetention } from "./retention/service.ts";
import { pauseRestoredRuns } from "./review/restored.ts";
import { createRunLog } from "./runs/log.ts";
import { startOutbox } from "./runs/outbox.ts";
import { startSchedules } from "./schedules/service.ts";
import { lastPublicUrl, notePublicUrl } from "./store/public-url.ts";
import { openSeams, type Seams } from "./store/seams.ts";
import type { WorkerContext } from "./worker/context.ts";
import { startWorker } from "./worker/worker.ts";

interface Running {
  publicUrl: string;
  /** Takes no more runs, and gives the steps and requests in hand up to `drainSeconds` to finish. */
  drain(): Promise<void>;
  /** Drops whatever is in hand, for another worker or the next start. */
  close(): Promise<void>;
}

interface App extends Running {
  /** Where this machine reaches the server. */
  url: string;
  /** The part of the data folder that is this process's alone. */
  ownDir: string;
  /** An admin's token that lives as long as this process, for commands on the same machine. */
  localToken: string;
  /** Set until the installation has people. */
  loginLink?: string;
}

interface Parts extends Seams {
  logger: Logger;
  metrics: Metrics;
}

// This file is one folder below the package's root, both as source and as built.
const PAGE_DIR = fileURLToPath(new URL("../dist/web", import.meta.url));

export function startApp(config: Config): Promise<App> {
  return withParts(config, async (parts) => {
    const { store, ownDir, metrics } = parts;
    const listener = await listen(config);
    const { dataDir, env, adminToken, metricsToken, proxies, publicUrl = listener.url } = config;
    await notePublicUrl(store, publicUrl);
    const oidc = config.oidc && createOidcClient(config.oidc, publicUrl);
    const { context, ...running } = startBackground(config, parts, publicUrl, listener);
    const localToken = randomBytes(32).toString("base64url");
    const adminTokens = adminToken ? [localToken, adminToken] : [localToken];
    const settings = { dataDir, env, adminTokens, metricsToken, oidc, proxies, pageDir: PAGE_DIR };
    listener.serve(createApi({ ...context, ...settings, metrics }));

    return {
      ...running,
      url: listener.url,
      ownDir,
      localToken,
      loginLink: await store.transact((tx) => createFirstLink(tx, publicUrl)),
    };
  });
}

export function startWithoutServing(
  config: Config,
  metricsAt?: { host: string; port: number },
): Promise<Running & { sandbox: Sandbox; metricsUrl?: string }> {
  return withParts(config, async (parts) => {
    const { metricsToken } = config;
    const publicUrl =
      config.publicUrl ?? (await lastPublicUrl(parts.store)) ?? `http://${config.host}:${config.port}`;
    let listener: Listener | undefined;
    if (metricsAt) {
      const app = workerMetricsApp({ metrics: parts.metrics, metricsToken });
      listener = await listen(metricsAt, "--metrics-");
      listener.serve(app);
    }
    const { context, ...running } = startBackground(config, parts, publicUrl, listener);
    return { ...running, sandbox: context.sandbox, metricsUrl: listener && `${listener.url}/metrics` };
  });
}

/** Opens the database, and closes it again if `start` fails. */
async function withParts<Started>(
  config: Config,
  start: (parts: Parts) => Promise<Started>,
): Promise<Started> {
  const logger = createLogger(config);
  const seams = await openSeams(config, logger);
  try {
    await seams.store.transact((tx) => pauseRestoredRuns(createRunLog(seams.wakeups), tx));
    return await start({ ...seams, logger, metrics: createMetrics(seams.store) });
  } catch (error) {
    await seams.close();
    throw error;
  }
}

/** The one place where the parts are wired together. It starts everything that works without being asked. */
function startBackground(
  { dataDir, branchPrefix, identity, env, keepDays, drainSeconds, maxAgents }: Config,
  { store, wakeups, jobs, ownDir, logger, metrics, close }: Parts,
  publicUrl: string,
  listener: Listener | undefined,
): Running & { context: WorkerContext } {
  const draining = new AbortController();
  setMaxListeners(0, draining.signal);
  const context = {
    store,
    wakeups,
    logger,
    log: observeRuns(createRunLog(wakeups), { logger, metrics }),
    caches: createRepositoryCaches(join(ownDir, "repositories")),
    sandbox: createSandbox({ dataDir, ownDir, env }),
    agents: { installs: createInstalls(ownDir, env), dataDir, env, limit: maxAgents },
    connectModel,
    draining: draining.signal,
    publicUrl,
    branchPrefix,
    identity,
  };
  const worker = startWorker(context, jobs);
  const followers = [worker, startNotifications(context), startSchedules(context), startFeedback(context)];
  const services = [
    ...followers,
    startOutbox(context, followers),
    context.agents.installs,
    startRetention({ ...context, dataDir, ownDir }, keepDays),
  ];

  return {
    context,
    publicUrl,
    async drain() {
      draining.abort();
      listener?.endKeepAlive();
      // The port stays open while runs finish, so that /healthz can tell a load balancer why.
      const drained = worker.drained().then(() => listener?.drained());
      await Promise.race([drained, sleep(drainSeconds * 1_000, undefined, { ref: false })]);
    },
    async close() {
      await Promise.all([listener?.close(), ...services.map((service) => service.stop())]);
      await context.caches.close();
      await close();
    },
  };
}
