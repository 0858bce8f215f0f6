import assert from "node:assert/strict";
import pLimit, { type LimitFunction } from "p-limit";
import { amount, atMost, median, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { type Call, stepsOf } from "./rig/model.ts";
import { openProject, type Project, runBatch, startRun, succeeded } from "./rig/project.ts";
import { commitFiles, createRepository, SMALL } from "./rig/repository.ts";

const COMMENTS = 300;
const EDITS = 100;
/** The edits at either end of a run that stand for it. */
const WINDOW = 30;
const MOST_TIMES = 1.5;

interface Trial {
  measure: string;
  files: number;
  lines: number;
  /** The first edit removes the lines, so every later one is searched for their return. */
  isOnRemoved?: boolean;
}

const TRIALS: Trial[] = [
  { measure: "in a file of 1,500 lines", files: 1, lines: 1_500 },
  { measure: "on lines removed from it", files: 1, lines: 1_500, isOnRemoved: true },
  { measure: "in 30 such files", files: 30, lines: 1_500 },
  { measure: "in a file of 30,000 lines", files: 1, lines: 30_000 },
];

const pathOf = ({ lines }: Trial, file: number): string => `lines${lines}/file${file}.js`;
const lineOf = (n: number): string => `register("handler-${n}", { retries: ${n % 7} });\n`;
const linesOf = (count: number): string[] => Array.from({ length: count }, (_, n) => lineOf(n + 1));

/** A whole step that edits a file under open comments, against the same step under none. */
export async function measure(bench: Bench): Promise<Row[]> {
  const repository = await createRepository(bench, SMALL);
  const files = TRIALS.flatMap((trial) => {
    const bytes = Buffer.from(linesOf(trial.lines).join(""));
    return Array.from({ length: trial.files }, (_, file) => [pathOf(trial, file), bytes] as const);
  });
  await commitFiles(repository, files);
  const project = await openProject(bench, { repository });
  await runBatch(project, { runs: 5 });

  const rows: Row[] = [];
  for (const trial of TRIALS) {
    const inTurn = pLimit(1);
    const [bare, under] = await Promise.all([0, COMMENTS].map((n) => edit(project, trial, n, inTurn)));
    assert(bare && under);
    const ends = [0, EDITS - WINDOW].map((from) => {
      const [none = 0, many = 0] = [bare, under].map(({ steps }) => median(steps.slice(from, from + WINDOW)));
      return { times: many / none, text: `${amount(many, "ms")} against ${amount(none, "ms")}` };
    });
    rows.push({
      measure: `An edit under ${COMMENTS} open comments ${trial.measure}, against one under none`,
      result: `${ends[0]?.text} at first, and ${ends[1]?.text} by the ${EDITS}th. It logs ${amount(under.bytes, "bytes")} against ${amount(bare.bytes, "bytes")}`,
      target: atMost(Math.max(...ends.map(({ times }) => times)), MOST_TIMES, "times"),
    });
  }
  return rows;
}

/** A run that takes turns with another: each reply waits for the other's request, so both meet the same machine. */
async function edit(
  project: Project,
  trial: Trial,
  comments: number,
  inTurn: LimitFunction,
): Promise<{ steps: number[]; bytes: number }> {
  const { api } = project.server;
  const { files, lines, isOnRemoved } = trial;
  const replace = (file: number, old_text: string, new_text: string): Call => [
    "edit_file",
    { path: pathOf(trial, file), old_text, new_text },
  ];
  const look: Call = ["read_file", { path: pathOf(trial, 0), limit: 1 }];
  const opening = [isOnRemoved ? replace(0, linesOf(COMMENTS).join(""), "") : look, look];
  // Each adds a line, at one of ten places in the file, and so shifts the comments below it.
  const edits = Array.from({ length: EDITS }, (_, n) => {
    const line = lineOf(COMMENTS + 1 + ((n % 10) * lines) / 15);
    return replace(n % files, line, `${line}added(${n});\n`);
  });

  async function comment(runId: string): Promise<void> {
    const writeId = (await api.events(runId)).find((event) => event.type === "wrote")?.id;
    for (let n = 0; n < comments; n++) {
      const anchor = isOnRemoved
        ? { writeId, side: "old", line: n + 1 }
        : { path: pathOf(trial, n % files), line: 1 + (n * lines) / COMMENTS };
      await api.post(`/runs/${runId}/comments`, { ...anchor, body: "Is this still needed?" });
    }
  }

  const left = [...opening, ...edits];
  let endTurn = (): void => {};
  const play = project.model.play(async () => {
    endTurn();
    if (left.length === 0) return [];
    await new Promise<void>((begin) =>
      inTurn(() => {
        begin();
        return new Promise<void>((end) => (endTurn = end));
      }),
    );
    if (left.length === EDITS + 1) await comment(await started);
    return left.splice(0, 1);
  });
  const started = startRun(project, play);
  await play.finished();
  const { id } = await succeeded(project, await started);

  const open = (await api.comments(id)).filter(({ status }) => status === "delivered");
  assert.equal(open.length, comments);
  assert(comments === 0 || isOnRemoved || open.some(({ place, line }) => place?.line !== line));
  const events = await api.events(id);
  const writes = events.filter(({ type }) => type === "wrote").slice(-EDITS);
  assert.equal(writes.length, EDITS);
  const logged = events.filter(({ seq }) => seq >= (writes[0]?.seq ?? 0) && seq <= (writes.at(-1)?.seq ?? 0));
  return {
    steps: stepsOf(play).slice(opening.length, opening.length + EDITS),
    bytes: JSON.stringify(logged).length / EDITS,
  };
}
