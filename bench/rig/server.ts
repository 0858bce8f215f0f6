import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { type ApiClient, createApiClient } from "../../test/support/api-client.ts";
import type { Bench } from "./bench.ts";
import { type Started, startProcess } from "./processes.ts";

interface Launch {
  /** Under the scenario's folder. */
  data?: string;
  env?: Record<string, string>;
}

export interface Server extends Pick<Started, "pid" | "stop"> {
  url: string;
  token: string;
  dataDir: string;
  api: ApiClient;
  /** From the launch to the first answer. */
  startMs: number;
}

const token = randomUUID();
let launches = 0;

/** The built product, with nothing set but a token: the default Guard rules are on, and every event is synced. */
export async function startServer(bench: Bench, { data = "data", env }: Launch = {}): Promise<Server> {
  const launched = performance.now();
  const started = launch(bench, { data, env });
  const url = await started.printed(/(?<=running at )http:[^,\s]+/);
  const api = createApiClient(() => url, token);
  await api.get("/projects");
  return {
    ...started,
    url,
    token,
    api,
    dataDir: join(bench.dir, data),
    startMs: performance.now() - launched,
  };
}

function launch(bench: Bench, { data = "data", env }: Launch): Started {
  const profiling = bench.cpuProf
    ? ["--cpu-prof", `--cpu-prof-dir=${resolve(bench.cpuProf, `${bench.name}-${++launches}`)}`]
    : [];
  const started = startProcess(
    process.execPath,
    [...profiling, bench.main, "serve", "--port", "0", "--data-dir", join(bench.dir, data)],
    { env: { PATH: process.env.PATH, RIDEALONG_ADMIN_TOKEN: token, ...env } },
  );
  bench.defer(started.stop);
  return started;
}
