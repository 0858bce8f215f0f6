import assert from "node:assert/strict";
import { type Row, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { openProject, type Project, playThrough } from "./rig/project.ts";
import { commitFiles, createRepository, LARGE, SMALL, sourcePath } from "./rig/repository.ts";
import { startServer } from "./rig/server.ts";
import { hasReadEverything } from "./rig/workload.ts";

const TARGETS_MS = new Map([
  [SMALL, 150],
  [LARGE, 300],
]);

/** From asking for a run to its first request at the model. */
export async function measure(bench: Bench): Promise<Row[]> {
  const server = await startServer(bench);
  const rows: Row[] = [];
  for (const [files, targetMs] of TARGETS_MS) {
    const repository = await createRepository(bench, files);
    const project = await openProject(bench, { server, repository });
    const cold = await startMs(project, sourcePath(files - 1));
    const warm: number[] = [];
    for (let run = 0; run < 9; run++) warm.push(await startMs(project, sourcePath(run)));
    const moved: number[] = [];
    for (let run = 0; run < 3; run++) {
      await commitFiles(repository, [[`new/${run}.txt`, Buffer.from('state = "original"\n')]]);
      moved.push(await startMs(project, `new/${run}.txt`));
    }
    rows.push(
      timing(`Start to first model request, ${files.toLocaleString("en")} files, cache warm`, warm, targetMs),
      timing("The same, when the branch has a new commit", moved),
      timing("The same, with no cache", [cold]),
    );
  }
  return rows;
}

async function startMs(project: Project, path: string): Promise<number> {
  const play = project.model.play((step) => (step === 0 ? ["read_file", { path }] : undefined));
  const asked = performance.now();
  await playThrough(project, play);
  assert(hasReadEverything(play.results()), `The run could not read ${path}.`);
  return (play.exchanges[0]?.arrived ?? Number.NaN) - asked;
}
