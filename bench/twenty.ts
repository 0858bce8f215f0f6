import { type PeerFigures, timePeer } from "./peers/compare.ts";
import { amount, figure, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { withPeakMemory } from "./rig/processes.ts";
import { openProject, runBatch } from "./rig/project.ts";

const RUNS = 20;
const LEAD_OVER_PI = 4;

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
  const pi = await timePeer(bench, "pi", together);
  const opencode = await timePeer(bench, "opencode", together);
  const rows = [
    figure("20 runs at once, from start to push", batch.stepsASecond, "steps/s"),
    figure("Their peak memory, git included", peakMib, "MiB", 250),
  ];
  if (!pi || !opencode) return rows;
  const lead = batch.stepsASecond / pi.stepsASecond;
  // A batch that was cut off is mostly start-up, which would flatter Ridealong.
  const target = {
    text: `at least ${LEAD_OVER_PI} times`,
    isMet: pi.wasCut ? undefined : lead >= LEAD_OVER_PI,
  };
  return [
    ...rows,
    rowOf(pi),
    rowOf(opencode),
    { ...figure("Ridealong's rate against pi's", lead, "times"), target },
  ];
}

function rowOf({ title, stepsASecond, peakMib = Number.NaN, wasCut, steps }: PeerFigures): Row {
  const cut = wasCut ? `, cut off after ${steps.length} steps` : "";
  const result = `${amount(stepsASecond, "steps/s")} in ${amount(peakMib, "MiB")}${cut}`;
  return { measure: `20 runs at once in ${title}`, result };
}
