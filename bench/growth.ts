import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { request } from "undici";
import { amount, median, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { stepsOf } from "./rig/model.ts";
import { assertPushed, openProject, type Project, playThrough, runBatch } from "./rig/project.ts";
import { workloadOf } from "./rig/workload.ts";

/** The steps at the end of a run that stand for it. */
const WINDOW = 30;
/** What "linear" and "flat" allow for pages of the database and for noise. */
const BYTES_SLACK = 1.1;
const WORK_SLACK = 1.25;

interface Cost {
  bytesAStep: number;
  stepMs: number;
  sendingMs: number;
}

/** What a step costs at the end of a long run, against the end of a short one. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  // The short run must not be the one that pays for compiling the code.
  await runBatch(project, { runs: 10 });
  const short = await costOf(project, 60);
  const long = await costOf(project, 600);
  const ownMs = ({ stepMs, sendingMs }: Cost): number => stepMs - sendingMs;
  const both = (of: (cost: Cost) => number, unit: string): string =>
    `${amount(of(long), unit)} against ${amount(of(short), unit)}`;
  return [
    {
      measure: "600 steps against 60: database bytes a step",
      result: both(({ bytesAStep }) => bytesAStep, "bytes"),
      target: {
        text: `linear: at most ${BYTES_SLACK} times`,
        isMet: long.bytesAStep <= short.bytesAStep * BYTES_SLACK,
      },
    },
    { measure: `A step among their last ${WINDOW}`, result: both(({ stepMs }) => stepMs, "ms") },
    {
      measure: "The same, less what a bare client takes to send those bytes",
      result: both(ownMs, "ms"),
      target: { text: `flat: at most ${WORK_SLACK} times`, isMet: ownMs(long) <= ownMs(short) * WORK_SLACK },
    },
  ];
}

async function costOf(project: Project, steps: number): Promise<Cost> {
  const { script, expected } = workloadOf(steps, { steps });
  const requests: Buffer[] = [];
  const play = project.model.play(script, {
    onRequest: (body) => requests.push(body) > WINDOW && requests.shift(),
  });
  const before = databaseBytes(project);
  await assertPushed(project, await playThrough(project, play), expected);
  return {
    bytesAStep: (databaseBytes(project) - before) / steps,
    stepMs: median(stepsOf(play).slice(-WINDOW)),
    sendingMs: median(await timeSending(project, requests, play.task)),
  };
}

/** Each request again, timed from before one copy of its bytes until the model has it whole. */
async function timeSending({ model }: Project, requests: Buffer[], task: string): Promise<number[]> {
  const play = model.play(() => undefined);
  const samples: number[] = [];
  for (const bytes of requests) {
    const body = Buffer.from(
      bytes.toString().replace(JSON.stringify(task).slice(1, -1), JSON.stringify(play.task).slice(1, -1)),
    );
    const began = performance.now();
    const reply = await request(`${model.baseUrl}/chat/completions`, {
      method: "POST",
      body: Buffer.from(body),
    });
    await reply.body.dump();
    const exchange = play.exchanges[samples.length];
    if (!exchange) throw new Error("The model did not know the request that was sent again.");
    samples.push(exchange.arrived - began);
  }
  return samples;
}

function databaseBytes({ server }: Project): number {
  const database = new Sqlite(join(server.dataDir, "ridealong.db"), { readonly: true });
  const read = (name: string): number => Number(database.pragma(name, { simple: true }));
  const bytes = (read("page_count") - read("freelist_count")) * read("page_size");
  database.close();
  return bytes;
}
