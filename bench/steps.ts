import { type Comparison, timePeer } from "./peers/compare.ts";
import { median, type Row, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { stepsOf } from "./rig/model.ts";
import { openProject, runBatch } from "./rig/project.ts";

const RUNS = 5;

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
  const beside = (peer: Comparison, text: string, factor: number): Row => {
    const measure = `The same in ${peer.title}`;
    if (!peer.figures) return { measure, result: peer.whyNot, target: { text } };
    const { steps } = peer.figures;
    return { ...timing(measure, steps), target: { text, isMet: median(warm) * factor <= median(steps) } };
  };
  const alone = { repository: project.repository, atOnce: false };
  return [
    timing("A step of a 60-step run", warm),
    beside(await timePeer(bench, { ...alone, name: "pi", runs: RUNS }), "Ridealong takes no longer", 1),
    beside(await timePeer(bench, { ...alone, name: "opencode", runs: 1 }), "Ridealong takes a fifteenth", 15),
    timing("A step in the server's first run", runs[0] ?? []),
  ];
}
