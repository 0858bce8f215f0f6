import { oneLine } from "../src/cli/terminal/text.ts";

export interface Result {
  task: string;
  commented: boolean;
  /** A run that was cancelled, or stopped by its provider or by `--max-cost`, is `cut_short`: paid for, but not judged. */
  status: "succeeded" | "failed" | "cut_short";
  error?: string;
  /** The task's hidden test passes on the files as the run left them, even if the run then failed. */
  solved?: boolean;
  /** The server saw the commented line change. This and `done` are missing if the comment was never sent. */
  addressed?: boolean;
  /** The comment's hidden test passes. */
  done?: boolean;
  /** What the hidden tests asked and got a wrong answer to. */
  wrong?: string[];
  /** Each file counts once, since one agent makes in five edits what another makes in one. */
  writesOutsidePlan: number;
  steps: number;
  /** Null when the model has no price. */
  costUsd: number | null;
}

const VERDICTS = ["solved", "addressed", "done"] as const;

type Spent = Pick<Result, "writesOutsidePlan" | "steps" | "costUsd">;
type Share = { count: number; of: number };
type Total = Record<(typeof VERDICTS)[number], Share> & Spent;

export interface Report {
  profile: string;
  agent: string;
  model: string;
  runs: Result[];
  totals: Record<"withoutComment" | "withComment" | "all", Total>;
  /** Why some runs are missing or were cut short. */
  stopped?: { code: string; text: string };
}

export function totalsOf(runs: Result[]): Report["totals"] {
  return {
    withoutComment: totalOf(runs.filter(({ commented }) => !commented)),
    withComment: totalOf(runs.filter(({ commented }) => commented)),
    all: totalOf(runs),
  };
}

function totalOf(runs: Result[]): Total {
  const sum = (key: keyof Spent): number => runs.reduce((total, run) => total + (run[key] ?? 0), 0);
  const share = (key: (typeof VERDICTS)[number]): Share => ({
    count: runs.filter((run) => run[key]).length,
    of: runs.filter((run) => run[key] !== undefined).length,
  });
  return {
    solved: share("solved"),
    addressed: share("addressed"),
    done: share("done"),
    writesOutsidePlan: sum("writesOutsidePlan"),
    steps: sum("steps"),
    costUsd: runs.some(({ costUsd }) => costUsd === null) ? null : Number(sum("costUsd").toFixed(9)),
  };
}

export function linesOf({ profile, agent, model, runs, totals }: Report): string[] {
  const header = ["TASK", "COMMENT", "SOLVED", "ADDRESSED", "DONE", "OUTSIDE PLAN", "STEPS", "COST", ""];
  const rows = [
    header,
    ...runs.map((run) => [
      run.task,
      run.commented ? "with" : "without",
      ...VERDICTS.map((key) => (run[key] === undefined ? "-" : run[key] ? "yes" : "no")),
      ...spentCells(run),
      noteOn(run),
    ]),
    [],
    totalRow("without", totals.withoutComment),
    totalRow("with", totals.withComment),
    totalRow("both", totals.all),
  ];
  const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const aligned = (row: string[]): string[] => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return [
    `Profile: ${profile}. Agent: ${agent}. Model: ${model}.`,
    "",
    ...rows.map((row) => aligned(row).join("  ").trimEnd()),
    "",
    "ADDRESSED: the server saw the commented line change. DONE: the comment's own hidden test passes.",
    "OUTSIDE PLAN: files written that the plan did not cover. A plan that lists whole folders keeps this low.",
    "Each row is one attempt at a small task, so a difference of one or two can be chance.",
  ];
}

function noteOn({ status, commented, addressed, error = "" }: Result): string {
  if (status === "cut_short") return `Cut short, and not judged. ${oneLine(error)}`;
  const isUnsent = commented && addressed === undefined;
  return `${isUnsent ? "It never wrote the file that the comment is on. " : ""}${oneLine(error)}`;
}

function totalRow(comment: string, total: Total): string[] {
  const shares = VERDICTS.map((key) => total[key]).map(({ count, of }) => (of ? `${count} of ${of}` : "-"));
  return ["Total", comment, ...shares, ...spentCells(total)];
}

function spentCells({ writesOutsidePlan, steps, costUsd }: Spent): string[] {
  return [String(writesOutsidePlan), String(steps), costUsd === null ? "unknown" : `$${costUsd.toFixed(3)}`];
}
