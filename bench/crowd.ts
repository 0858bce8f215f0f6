import { setTimeout as sleep } from "node:timers/promises";
import { amount, figure, percentile, type Row, time } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { withPeakMemory } from "./rig/processes.ts";
import { openProject, type Project, runBatch } from "./rig/project.ts";

const RUNS = 200;
const STEPS = 18;
const REPLY_MS = 2_000;
const ASK_EVERY_MS = 50;

/** Many slow runs, and how the API answers from their start until the last has pushed. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  await runBatch(project);
  const { result, peakMib } = await withPeakMemory([project.server.pid], async () => {
    const running = runBatch(project, { runs: RUNS, steps: STEPS, replyMs: REPLY_MS });
    const [batch, answers] = await Promise.all([running, askUntil(project, running)]);
    return { batch, answers };
  });
  const { batch, answers } = result;
  await batch.verify();
  return [
    {
      measure: `200 runs of ${STEPS} steps at once, with a model that takes 2 s`,
      result: `all pushed in ${amount(batch.seconds, "s")}, of which the model took ${amount(((STEPS + 1) * REPLY_MS) / 1000, "s")}`,
    },
    figure(
      `The API meanwhile, p95 of ${answers.length.toLocaleString("en")} requests`,
      percentile(answers, 0.95),
      "ms",
      100,
    ),
    figure("The slowest of those requests", percentile(answers, 1), "ms"),
    figure("Peak memory meanwhile, git included", peakMib, "MiB", 1024),
  ];
}

/** Asks on a fixed beat without waiting for answers, so that a stall counts for every request that meets it. */
async function askUntil({ server: { api } }: Project, work: Promise<unknown>): Promise<number[]> {
  let isOver = false;
  void Promise.allSettled([work]).then(() => {
    isOver = true;
  });
  let runId: string = (await api.get("/runs")).items[0].id;
  const questions = [
    async () => {
      runId = (await api.get("/runs")).items[0].id;
    },
    () => api.get(`/runs/${runId}`),
    () => api.get(`/runs/${runId}/events`),
    () => api.get(`/runs/${runId}/changes`),
  ];
  const answers: Promise<number[] | Error>[] = [];
  for (let beat = 0; !isOver; beat++) {
    answers.push(time(1, () => questions[beat % questions.length]?.()).catch((error: Error) => error));
    await sleep(ASK_EVERY_MS);
  }
  return (await Promise.all(answers)).flatMap((answer) => {
    if (answer instanceof Error) throw answer;
    return answer;
  });
}
