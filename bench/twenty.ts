import { type Comparison, timePeer } from "./peers/compare.ts";
import { amount, figure, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { withPeakMemory } from "./rig/processes.ts";
import { openProject, runBatch } from "./rig/project.ts";

const RUNS = 20;
const LEAD_OVER_PI = 2.5;

/** Twenty runs at once, beside the peers. Ridealong's time includes fetching and pushing, which they do not do. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  await runBatch(project);
  const { result: batch, peakMib } = await withPeakMemory([project.server.pid], () =>
    runBatch(project, { runs: RUNS }),
  );
  await batch.verify();
  await project.server.stop();

  const together = { repository: project.repository, runs: RUNS, atOnce: true };
  const pi = await timePeer(bench, { ...together, name: "pi" });
  // A batch that was cut off is mostly start-up, which would flatter Ridealong.
  const toBeat = pi.figures && !pi.figures.wasCut ? LEAD_OVER_PI * pi.figures.stepsASecond : undefined;
  const isMet = toBeat === undefined ? undefined : batch.stepsASecond >= toBeat;
  return [
    figure("20 runs at once, from start to push", batch.stepsASecond, "steps/s"),
    figure("Their peak memory, git included", peakMib, "MiB", 400),
    { ...rowOf(pi), target: { text: `Ridealong makes ${LEAD_OVER_PI} times the steps`, isMet } },
    rowOf(await timePeer(bench, { ...together, name: "opencode" })),
  ];
}

function rowOf(peer: Comparison): Row {
  const measure = `20 runs at once in ${peer.title}`;
  if (!peer.figures) return { measure, result: peer.whyNot };
  const { stepsASecond, peakMib = Number.NaN, wasCut, steps } = peer.figures;
  const cut = wasCut ? `, cut off after ${steps.length} steps` : "";
  return { measure, result: `${amount(stepsASecond, "steps/s")} in ${amount(peakMib, "MiB")}${cut}` };
}
