import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { figure, percentile, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { type Call, stepsOf } from "./rig/model.ts";
import { assertPushed, openProject, type Project, runBatch, startRun, succeeded } from "./rig/project.ts";
import { commitFiles, createRepository, SMALL, sourcePath } from "./rig/repository.ts";

/** A wait that people would notice. */
const STALL_MS = 100;
/** A stall goes unseen for as long as the small run is waiting for its model. */
const BYSTANDER_REPLY_MS = 2;
const COMMENTS = 5;
const BETWEEN_COMMENTS_MS = 200;

const linesOf = (line: (n: number) => number): string =>
  Array.from(
    { length: 30_000 },
    (_, n) => `  register("handler-${line(n)}", { retries: ${line(n) % 7} });\n`,
  ).join("");
const LONG = linesOf((n) => n);
/** Half of its lines are new and the rest have moved, which is the hardest kind to compare. */
const REWRITTEN = linesOf((n) => (n % 2 === 0 ? (n * 7_919) % 30_000 : 30_000 + n));
/** A rewrite may drop only lines that were read. */
const PAGE_LINES = 600;
const PAGES = Array.from(
  { length: 30_000 / PAGE_LINES },
  (_, page): Call => ["read_file", { path: "long.js", offset: page * PAGE_LINES + 1, limit: PAGE_LINES }],
);
const WIDE = Array.from({ length: 100_000 }, (_, n) => `function f${n}(a){return a+1};`).join("");
/** Just under the limit of a file and, with its escapes, of a reply. */
const LARGEST_LINES = 250_000;
const LARGEST = Array.from(
  { length: LARGEST_LINES },
  (_, n) => `register(handler${n + 1}, retries, 1000);\n`,
).join("");

interface Trial {
  measure: string;
  calls: Call[];
  /** What each call's result must say. */
  results: RegExp[];
  changes: Map<string, string>;
  /** A line of the first write, which people comment on and the last call changes. */
  commented?: number;
}

const TRIALS: Trial[] = [
  {
    measure: "a 30,000-line rewrite",
    calls: [
      ...PAGES,
      ["write_file", { path: "long.js", content: REWRITTEN }],
      ["edit_file", { path: "long.js", old_text: 'register("handler-none", {})', new_text: "" }],
      ["edit_file", { path: "long.js", old_text: '"handler-59999"', new_text: '"last"' }],
    ],
    results: [...PAGES.map(() => /^\d+\|/), /Changed long\.js/, /nearest lines/, /long\.js/],
    changes: new Map([["long.js", REWRITTEN.replace('"handler-59999"', '"last"')]]),
    commented: 30_000,
  },
  {
    measure: "a 3 MB line",
    calls: [
      ["write_file", { path: "wide.js", content: WIDE }],
      ["read_file", { path: "wide.js" }],
      ["search_files", { pattern: "f99999\\(\\w\\)", path: "wide.js" }],
      ["edit_file", { path: "wide.js", old_text: "f50000(a)", new_text: "middle(a)" }],
    ],
    results: [/wide\.js/, /more characters cut/, /f99999/, /wide\.js/],
    changes: new Map([["wide.js", WIDE.replace("f50000(a)", "middle(a)")]]),
    commented: 1,
  },
  {
    measure: "a write of nearly 10 MB",
    calls: [
      ["write_file", { path: "largest.js", content: LARGEST }],
      ["read_file", { path: "largest.js", offset: LARGEST_LINES }],
      ["edit_file", { path: "largest.js", old_text: "handler250000", new_text: "last" }],
    ],
    results: [/largest\.js/, /handler250000/, /largest\.js/],
    changes: new Map([["largest.js", LARGEST.replace("handler250000", "last")]]),
    commented: LARGEST_LINES,
  },
  {
    measure: "the same written by a command",
    calls: [
      [
        "run_command",
        { command: `seq -f 'register(handler%.0f, retries, 1000);' ${LARGEST_LINES} >made.js` },
      ],
      ["run_command", { command: "tail -1 made.js" }],
      ["run_command", { command: "sed -i s/handler250000/last/ made.js" }],
    ],
    results: [/made\.js/, /handler250000/, /made\.js/],
    changes: new Map([["made.js", LARGEST.replace("handler250000", "last")]]),
    commented: LARGEST_LINES,
  },
  {
    measure: "a command that changes all 30,000 lines under comments",
    calls: [
      ["run_command", { command: "echo first >>long.js" }],
      ["run_command", { command: "wc -l long.js" }],
      ["run_command", { command: "sed -i 's/retries/tries/; s/first/last/' long.js" }],
    ],
    results: [/long\.js/, /30001/, /long\.js/],
    changes: new Map([["long.js", `${LONG.replaceAll("retries", "tries")}last\n`]]),
    commented: 30_001,
  },
  {
    measure: "work beside a 100 MB file",
    calls: [
      ["read_file", { path: "huge.log" }],
      ["edit_file", { path: "huge.log", old_text: "entry", new_text: "line" }],
      ["search_files", { pattern: "entry of the log" }],
      ["write_file", { path: "small.txt", content: "Small\n" }],
    ],
    results: [/100 MB/, /100 MB/, /Not searched: 1 file/, /small\.txt/],
    changes: new Map([["small.txt", "Small\n"]]),
  },
];

/** The slowest step of a small run, while another makes a huge change, has it commented on, pushes it, and has it looked at. */
export async function measure(bench: Bench): Promise<Row[]> {
  const repository = await createRepository(bench, SMALL);
  await commitFiles(repository, [
    ["long.js", Buffer.from(LONG)],
    ["huge.log", Buffer.alloc(100 * 2 ** 20, "entry of the log\n")],
  ]);
  const project = await openProject(bench, { repository, profile: { maxTokens: 1_000_000_000 } });
  await runBatch(project, { runs: 3 });

  const rows = [
    figure(
      "A run's slowest step, with nothing else going on",
      await slowestStep(project, () => sleep(2_000)),
      "ms",
    ),
  ];
  for (const trial of TRIALS) {
    let verify = async (): Promise<void> => assert.fail("The trial did not run.");
    const slowest = await slowestStep(project, async () => {
      verify = await carryOut(project, trial);
    });
    await verify();
    rows.push(figure(`The same, during ${trial.measure}`, slowest, "ms", STALL_MS));
  }
  return rows;
}

async function slowestStep(project: Project, work: () => Promise<unknown>): Promise<number> {
  let isOver = false;
  const bystander = project.model.play(
    (step) => (isOver ? undefined : ["read_file", { path: sourcePath(step % SMALL), limit: 1 }]),
    { replyMs: BYSTANDER_REPLY_MS },
  );
  const id = await startRun(project, bystander);
  await project.server.api.until(id, ({ steps }) => steps > 1);
  try {
    await work();
  } finally {
    isOver = true;
  }
  await succeeded(project, id);
  return percentile(stepsOf(bystander).slice(1), 1);
}

/** Gives back the checks, since parsing megabytes in this process would pass for a stall of the server. */
async function carryOut(project: Project, trial: Trial): Promise<() => Promise<void>> {
  const { calls, results, changes, commented } = trial;
  const { url, token, api } = project.server;
  const left = [...calls];
  const play = project.model.play(async () => {
    // A reply early, since only a change made after the agent has read a comment addresses it.
    if (commented && left.length === 2) await commentOn(project, await started, commented);
    return left.splice(0, 1);
  });
  const started = startRun(project, play);
  await Promise.all([started, play.finished()]);
  const run = await succeeded(project, await started);
  const download = async (path: string): Promise<Buffer> => {
    const response = await fetch(`${url}/api/v1/runs/${run.id}${path}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    assert.equal(response.status, 200, path);
    return Buffer.from(await response.arrayBuffer());
  };

  const diffs: Buffer[] = [];
  for (const write of (await api.events(run.id)).filter((event) => event.type === "wrote")) {
    await download(`/calls/${write.call?.reply}/${write.call?.index}`);
    await download(`/diff?writeId=${write.id}`);
    diffs.push(await download(`/diff?writeId=${write.id}&scope=file&full=true`));
  }
  const patch = await download("/patch");

  return async () => {
    const told = play.results();
    for (const [index, expected] of results.entries()) assert.match(told[index] ?? "", expected);
    await assertPushed(project, run, changes);
    const addressed = (await api.comments(run.id)).filter(({ status }) => status === "addressed");
    assert.equal(addressed.length, commented ? COMMENTS : 0);
    assert(diffs.length > 0 && diffs.every((diff) => JSON.parse(diff.toString()).sections.length > 0));
    for (const path of changes.keys()) assert(patch.includes(`+++ b/${path}`));
  };
}

async function commentOn({ server: { api } }: Project, runId: string, line: number): Promise<void> {
  const writeId = (await api.events(runId)).find((event) => event.type === "wrote")?.id;
  for (let made = 0; made < COMMENTS; made++) {
    await api.post(`/runs/${runId}/comments`, { writeId, side: "new", line, body: "Rename this." });
    await sleep(BETWEEN_COMMENTS_MS);
  }
}
