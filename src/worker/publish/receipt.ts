import { clip } from "../../protocol/clip.ts";
import type { Plan } from "../../protocol/run.ts";
import type { RunState } from "../../protocol/state.ts";
import { outcomeOf } from "../../protocol/view.ts";
import { whyItStopped } from "./intent.ts";

// What Ridealong writes on a pull request, in Markdown.

const SUMMARY_CHARS = 20_000;

export function receiptMarker({ id }: RunState): string {
  return `/runs/${id}`;
}

/** The link comes first, because a forge's size limit cuts from the end. */
export function receiptOf(state: RunState, runUrl: string): string {
  const { created, finish, plan, questions } = state;
  const outcome = outcomeOf(state);
  const model = created.profile.scripted ? "a scripted model" : inline(created.profile.model);
  const answers = questions.flatMap(({ question, answer }) =>
    answer ? [`${question} — ${answer.text} (${answer.by.name})`] : [],
  );
  return [
    `[Ridealong run ${state.id.slice(0, 8)}](${runUrl}), started by ${inline(created.by.name)}, with ${model}.`,
    finish?.status !== "succeeded" && `**Unfinished.** ${inline(whyItStopped(state))}`,
    outcome?.summary
      ? clip(outcome.summary, SUMMARY_CHARS)
      : `The task: ${inline(clip(created.task, 2_000))}`,
    plan && planSection(plan),
    section("Answers", answers),
    section("Unanswered questions", outcome?.unansweredQuestions),
    section("Assumptions", outcome?.assumptions),
    section("Decisions", outcome?.decisions),
    section("Follow-ups", outcome?.followUps),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function unfinishedComment(state: RunState, runUrl: string): string {
  return `The latest commit, from [this run](${runUrl}), is unfinished. ${inline(whyItStopped(state))}`;
}

export function elsewhereComment(branch: string, runUrl: string): string {
  return `[A run](${runUrl}) continued this pull request, but could not add to its branch. Its work is on \`${branch}\`.`;
}

function planSection({ steps, approvedBy }: Plan): string {
  const heading = approvedBy ? `Plan, approved by ${inline(approvedBy.name)}` : "Plan";
  const lines = steps.map(
    ({ title, status }) =>
      `- [${status === "done" ? "x" : " "}] ${inline(title)}${status === "skipped" ? " (skipped)" : ""}`,
  );
  return `### ${heading}\n${lines.join("\n")}`;
}

function section(heading: string, points: readonly string[] = []): string | undefined {
  return points.length > 0
    ? `### ${heading}\n${points.map((point) => `- ${inline(point)}`).join("\n")}`
    : undefined;
}

/** Keeps text on its line, and from becoming a link, an image or HTML. */
function inline(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\<[\]]/g, "\\$&");
}
