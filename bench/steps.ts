import { timePeer } from "./peers/compare.ts";
import { figure, median, type Row, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { stepsOf } from "./rig/model.ts";
import { openProject, runBatch } from "./rig/project.ts";

const RUNS = 5;
const SHARE_OF_PI = 0.7;

/** The overhead of a step, one run at a time, beside the peers'. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  const runs: number[][] = [];
  for (let run = 0; run <= RUNS; run++) {
    const batch = await runBatch(project);
    await batch.verify();
    runs.push(batch.plays.flatMap(stepsOf));
  }
  await project.server.stop();

  const warm = runs.slice(1).flat();
  const alone = { repository: project.repository, atOnce: false };
  const pi = await timePeer(bench, "pi", { ...alone, runs: RUNS });
  const opencode = await timePeer(bench, "opencode", { ...alone, runs: 1 });
  const rows = [
    timing("A step of a 60-step run", warm),
    timing("A step in the server's first run", runs[0] ?? []),
  ];
  if (!pi || !opencode) return rows;
  return [
    ...rows,
    ...[pi, opencode].map(({ title, steps }) => timing(`A step in ${title}`, steps)),
    figure("Ridealong's step against pi's", median(warm) / median(pi.steps), "times", SHARE_OF_PI),
  ];
}
