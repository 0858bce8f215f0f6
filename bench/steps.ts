import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createApiClient } from "../test/support/api-client.ts";
import { STEPS, startInstantModel } from "./instant-model.ts";
import type { Figure } from "./report.ts";
import { createBenchRepository } from "./repository.ts";

const RUNS = 5;

/** Times the built server through its API, with the default Guard rules on and every event synced to disk. */
export async function measureSteps(dir: string): Promise<Figure[]> {
  const url = join(dir, "repository.git");
  await createBenchRepository(url);
  const model = await startInstantModel();
  const token = randomUUID();
  const launched = performance.now();
  const server = spawn(
    process.execPath,
    ["bin/ridealong.js", "serve", "--port", "0", "--data-dir", join(dir, "data")],
    {
      env: { PATH: process.env.PATH, RIDEALONG_ADMIN_TOKEN: token },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  try {
    const [greeting] = await once(server.stdout, "data", { signal: AbortSignal.timeout(30_000) });
    const startUp = performance.now() - launched;
    const api = createApiClient(() => String(greeting).match(/http:[^,]+/)?.[0] ?? "", token);
    const provider = await api.post("/providers", {
      name: "Bench",
      kind: "openai-compatible",
      baseUrl: model.baseUrl,
    });
    const profile = await api.post("/profiles", { name: "Bench", providerId: provider.id, model: "instant" });
    const project = await api.post("/projects", { name: "Bench", repository: { url } });

    const timings = [];
    for (let run = 0; run <= RUNS; run++) {
      const posted = performance.now();
      const { id } = await api.post("/runs", {
        projectId: project.id,
        profileId: profile.id,
        task: `Run ${run}`,
      });
      // Asking the server would slow it, so the model is watched instead.
      for (let waits = 0; waits < 600 && (model.exchanges.get(run)?.length ?? 0) <= STEPS; waits++)
        await sleep(50);
      const { status, changes, publication } = await api.ended(id);
      if (
        status !== "succeeded" ||
        changes.files !== (STEPS / 3) * 2 ||
        publication?.status !== "published"
      ) {
        throw new Error(`Run ${id} did not do the work, so its times mean nothing.`);
      }
      const exchanges = model.exchanges.get(run) ?? [];
      const steps = exchanges
        .slice(1)
        .map(({ arrived }, index) => arrived - (exchanges[index]?.sent ?? Number.NaN));
      timings.push({ steps, toFirstRequest: (exchanges[0]?.arrived ?? Number.NaN) - posted });
    }

    const [cold, ...warm] = timings;
    return [
      { measure: "A step of a 60-step run", samples: warm.flatMap(({ steps }) => steps), targetMs: 10 },
      { measure: "The same, in the server's first run", samples: cold?.steps ?? [], targetMs: 10 },
      {
        measure: "Start of a run to its first model request, cache warm",
        samples: warm.map(({ toFirstRequest }) => toFirstRequest),
      },
      { measure: "Server start, on a new data folder", samples: [startUp] },
    ];
  } finally {
    model.close();
    if (server.kill()) await once(server, "exit");
  }
}
