import type { Run } from "../protocol/api/run.ts";
import { verdictOf } from "../protocol/api/verdict.ts";
import type { LineCounts } from "../protocol/run/diff.ts";
import type { PlanStep, StepStatus } from "../protocol/run/plan.ts";
import type { RunStatus } from "../protocol/run/progress.ts";
import type { Write } from "../protocol/run/writes.ts";
import { counted, indented, type Line, oneLine, type Span, type Tone, toned } from "./terminal/text.ts";

// The parts of a run in words, for every command that shows one.

const STATUSES: Record<RunStatus | "needs_work", { tone: Tone; text: string }> = {
  awaiting_approval: { tone: "yellow", text: "Awaiting approval" },
  queued: { tone: "dim", text: "Queued" },
  running: { tone: "cyan", text: "Running" },
  waiting: { tone: "yellow", text: "Waiting" },
  succeeded: { tone: "green", text: "Succeeded" },
  needs_work: { tone: "yellow", text: "Needs work" },
  failed: { tone: "red", text: "Failed" },
  cancelled: { tone: "dim", text: "Cancelled" },
};

const WAITS = {
  plan: "Needs plan review",
  question: "Needs an answer",
  write: "Needs a decision",
  pause: "Paused",
};

const MARKS: Record<StepStatus, string> = {
  pending: "[ ] ",
  in_progress: "[>] ",
  done: "[x] ",
  skipped: "[-] ",
};

const VERBS = {
  proposed: { move: "move", create: "create", edit: "edit", delete: "delete" },
  done: { move: "Moved", create: "Created", edit: "Edited", delete: "Deleted" },
};

/** `isBrief` keeps it to a list's column. */
export function statusOf(run: Run, { isBrief = false } = {}): { tone: Tone; text: string } {
  const { status, waitingFor, publication, needsYou } = run;
  const verdict = verdictOf(run);
  if (needsYou?.reason === "not_published" || (status === "succeeded" && publication?.status === "failed")) {
    const isWholeStory = isBrief || verdict === "succeeded";
    return { tone: "red", text: isWholeStory ? "Not published" : `${STATUSES[verdict].text}, not published` };
  }
  if (waitingFor) return { tone: "yellow", text: WAITS[waitingFor] };
  return STATUSES[verdict] ?? { tone: "dim", text: status };
}

/** Why an ended run's work is not ready. A failed run's error is among them. */
export function reasonLines({ status, readiness }: Run): Line[] {
  const tone = status === "failed" ? "red" : "yellow";
  return readiness?.reasons.map(({ text }) => toned(tone, `  - ${indented(text, 4).trimStart()}`)) ?? [];
}

export function modelOf({ profileName, agent, model, scripted }: Run): string {
  const worker = oneLine(agent ? `${agent.name} on ${model}` : model);
  // The first-run page names a profile after its model.
  if (profileName === worker) return worker;
  return `${profileName} (${scripted ? "scripted, no real model" : worker})`;
}

export function actionOf({ path, from, before, after }: Write, tense: keyof typeof VERBS): string {
  const verbs = VERBS[tense];
  if (from) return `${verbs.move} ${oneLine(from)} to ${oneLine(path)}`;
  return `${before ? (after ? verbs.edit : verbs.delete) : verbs.create} ${oneLine(path)}`;
}

export function lineCounts({ additions, deletions }: LineCounts): Span[] {
  return [toned("green", `+${additions}`), " ", toned("red", `−${deletions}`)];
}

export function totalsOf({ changes, steps, costUsd }: Run): Span[] {
  const files =
    changes.files > 0 ? [`${counted(changes.files, "file")} `, ...lineCounts(changes)] : ["no changes"];
  return [
    ...files,
    `, ${counted(steps, "step")}`,
    costUsd ? `, $${costUsd.toFixed(costUsd < 0.01 ? 4 : 2)}` : "",
  ];
}

/** A step that the agent proposes again stays removed when the plan is approved as it stands. */
export function stepLines(
  steps: (PlanStep & { status?: StepStatus })[],
  removed: readonly PlanStep[] = [],
): Line[] {
  return steps.flatMap(({ id, title, detail, paths, status }, index) => [
    `  ${index + 1}. ${status ? MARKS[status] : ""}${oneLine(title)}${removed.some((step) => step.id === id) ? " (removed in review, and stays so)" : ""}`,
    ...[detail, paths?.join(", ")].flatMap((text) => (text ? toned("dim", indented(text, 5)) : [])),
  ]);
}

export function optionLines(options: string[]): Line[] {
  return options.map((option, index) => `  ${index + 1}. ${oneLine(option)}`);
}

export function outcomeLines({ outcome, publication }: Run): Line[] {
  const list = (heading: string, items: string[] = []): Line[] =>
    items.length > 0 ? [toned("bold", heading), ...items.map((item) => `  - ${oneLine(item)}`)] : [];
  return [
    ...(outcome?.summary ? [indented(outcome.summary)] : []),
    ...list("Assumptions", outcome?.assumptions),
    ...list("Decisions", outcome?.decisions),
    ...list("Unanswered questions", outcome?.unansweredQuestions),
    ...list("Follow-ups", outcome?.followUps),
    ...(publication?.reason ? [toned("yellow", publication.reason)] : []),
  ];
}
