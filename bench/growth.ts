import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { runGit } from "../src/git/git.ts";
import { amount, figure, median, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { stepsOf } from "./rig/model.ts";
import { assertPushed, openProject, type Project, playThrough, runBatch } from "./rig/project.ts";
import { commitFiles } from "./rig/repository.ts";
import { workloadOf } from "./rig/workload.ts";

/** The steps at the end of a run that stand for it. */
const WINDOW = 30;
/** What "linear" allows for pages of the database. */
const BYTES_SLACK = 1.1;
const EDITS = 30;
const FILE_BYTES = 51_000;
const RUNS = 60;
/** The server looks at its caches every 30 seconds. */
const COLLECTED_WITHIN_MS = 40_000;

interface Cost {
  bytesAStep: number;
  stepMs: number;
}

/** What a step costs at the end of a long run, against the end of a short one, and what edits and runs leave on disk. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  // The short run must not be the one that pays for compiling the code.
  await runBatch(project, { runs: RUNS });
  const cache = await cacheRow(bench, project);
  const short = await costOf(project, 60);
  const long = await costOf(project, 600);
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
    await editRow(project),
    cache,
  ];
}

/** The file is real source code, since made-up lines compress too well. */
async function editRow(project: Project): Promise<Row> {
  const sources = readdirSync("src/git").filter((name) => name.endsWith(".ts"));
  const code = Buffer.concat(sources.map((name) => readFileSync(join("src/git", name))));
  await commitFiles(project.repository, [
    ["code.txt", Buffer.from(`edit 0;\n${code.subarray(0, FILE_BYTES)}`)],
  ]);
  const play = project.model.play((step) =>
    step < EDITS
      ? ["edit_file", { path: "code.txt", old_text: `edit ${step};`, new_text: `edit ${step + 1};` }]
      : undefined,
  );
  const before = databaseBytes(project);
  await assertPushed(project, await playThrough(project, play), new Map([["code.txt", `edit ${EDITS};`]]));
  const each = (databaseBytes(project) - before) / EDITS / 1000;
  return figure("What an edit of a 51 KB file adds to the database", each, "KB", 25);
}

/** Against a clone of the repository, which holds every run's branch. */
async function cacheRow({ dir }: Bench, { server, id, repository }: Project): Promise<Row> {
  await sleep(COLLECTED_WITHIN_MS);
  const [cache, gitDir] = [join(server.dataDir, "repositories", `${id}.git`), join(dir, "clone.git")];
  await runGit(["clone", "--quiet", "--bare", "--no-local", "--template=", repository, gitDir]);
  const megabytes = (path: string): number =>
    Number.parseInt(String(execFileSync("du", ["-sk", path])), 10) / 1000;
  const [ours, least] = [megabytes(cache), megabytes(gitDir)];
  return {
    ...figure(`The repository cache after ${RUNS} runs`, ours, "MB"),
    target: {
      text: `at most 1.5 times the ${amount(least, "MB")} that git needs`,
      isMet: ours <= 1.5 * least,
    },
  };
}

async function costOf(project: Project, steps: number): Promise<Cost> {
  const { script, expected } = workloadOf(steps, { steps });
  const play = project.model.play(script);
  const before = databaseBytes(project);
  await assertPushed(project, await playThrough(project, play), expected);
  return {
    bytesAStep: (databaseBytes(project) - before) / steps,
    stepMs: median(stepsOf(play).slice(-WINDOW)),
  };
}

function databaseBytes({ server }: Project): number {
  const database = new Sqlite(join(server.dataDir, "ridealong.db"), { readonly: true });
  const read = (name: string): number => Number(database.pragma(name, { simple: true }));
  const bytes = (read("page_count") - read("freelist_count")) * read("page_size");
  database.close();
  return bytes;
}
