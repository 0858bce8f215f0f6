import assert from "node:assert/strict";
import { type Row, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { openProject, runBatch } from "./rig/project.ts";
import { startServer } from "./rig/server.ts";

/** From the launch of the process to the first answer of its API. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  await runBatch(project);
  await project.server.stop();
  const warm: number[] = [];
  for (let round = 0; round < 5; round++) {
    const server = await startServer(bench);
    assert.equal((await server.api.get("/runs")).items.length, 1);
    warm.push(server.startMs);
    await server.stop();
  }
  return [
    timing("Server start, warm", warm, 1_000),
    timing("The same, on a new data folder", [project.server.startMs]),
  ];
}
