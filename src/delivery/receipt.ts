import type { Forge, FoundPullRequest } from "../forges/forge.ts";
import { maskSecrets } from "../guard/secrets.ts";
import type { Person } from "../protocol/accounts.ts";
import { outcomeOf } from "../protocol/api/view.ts";
import { clip } from "../protocol/clip.ts";
import type { Message } from "../protocol/message.ts";
import { pathsOf } from "../protocol/run/changes.ts";
import type { Comment } from "../protocol/run/comments.ts";
import type { Pushed } from "../protocol/run/delivery.ts";
import { isApplied } from "../protocol/run/folds/comments.ts";
import { labelOf } from "../protocol/run/notes.ts";
import type { Plan } from "../protocol/run/plan.ts";
import { commentsOf, failsOnBase, isOpen, latestChecks, type RunState } from "../protocol/run/state.ts";
import type { Write } from "../protocol/run/writes.ts";
import type { Readers } from "../review/seen.ts";
import { reasonsAgainst } from "./intent.ts";
import { inline, withoutHiding } from "./markdown.ts";
import { forReaders, inertMarkdown } from "./model-text.ts";

// What Ridealong writes on a pull request, in Markdown. Each part is bounded, so that none crowds out the rest.
// Prose is masked before it is cut, or half of a secret could stay. Paths and ids never are.

const SUMMARY_CHARS = 12_000;
const SECTION_CHARS = 3_000;
const POINT_CHARS = 500;
/** What every forge can hold. */
const BODY_CHARS = 58_000;

/** Adds below what is there, whoever wrote it. A body that would grow too long stays, and the addition is a comment. */
export function addToReceipt(
  forge: Forge,
  { number, body }: FoundPullRequest,
  addition: { key: string; body: string },
  signal: AbortSignal,
): Promise<void> {
  const longer = `${body}\n\n---\n\n${addition.body}`;
  return longer.length <= BODY_CHARS
    ? forge.setBody(number, longer, signal)
    : forge.commentOnce(number, addition, signal);
}

/** For a new pull request. The issue comes first, where no cut and no open fence can reach it. */
export function descriptionOf(state: RunState, runUrl: string, readers: Readers): string {
  const { issue } = state.created;
  return (issue ? `Closes #${issue.number}\n\n` : "") + receiptOf(state, runUrl, readers);
}

export function receiptOf(state: RunState, runUrl: string, readers: Readers = new Map()): string {
  const { created, plan, questions, writes, heldWrites } = state;
  const outcome = outcomeOf(state);
  const { scripted, agent, model: modelId } = created.profile;
  const named = scripted ? "a scripted model" : inline(agent ? `${agent.name} on ${modelId}` : modelId);
  const model = created.update && state.steps === 0 ? "no model" : named;
  const cost = state.costUsd === null ? "unknown" : `$${state.costUsd.toFixed(2)}`;
  const answers = questions.flatMap(({ question, answer }) =>
    answer ? `${worded(question, 200)} — ${answer.by.name}: ${prose(answer.text)}` : [],
  );
  const summary = worded(outcome?.summary ?? "", SUMMARY_CHARS);
  const checks = latestChecks(state).map(
    ({ name, result, stale }) =>
      `${name}: ${result?.status.replaceAll("_", " ") ?? "cut off"}${failsOnBase(result) ? " (also fails on the base)" : ""}${result?.dependencies?.from === "run" ? ", on dependencies installed from this branch" : ""}${stale ? ", before later edits" : ""}`,
  );
  const openFirst = commentsOf(state).toSorted((a, b) => Number(isOpen(b)) - Number(isOpen(a)));

  return compose(state, [
    summary ? withoutHiding(summary) : `The task: ${inline(prose(created.task, 2_000))}`,
    // The rule ends the last section of a template.
    "***",
    `[Ridealong run ${state.id.slice(0, 8)}](${runUrl}), started by ${inline(created.by.name)}, with ${model}. Cost: ${cost}.`,
    needsWork(state),
    section("Merge", aboutMerge(state)),
    plan && planSection(plan),
    section("Answers", answers),
    section(
      "Unanswered questions",
      outcome?.unansweredQuestions.map((point) => worded(point)),
    ),
    section(
      "Assumptions",
      outcome?.assumptions.map((point) => worded(point)),
    ),
    section(
      "Review comments",
      openFirst.map(
        (comment) =>
          `${labelOf(comment, writes)}, ${comment.by.name}: "${prose(comment.body, 200)}" — ${fateOf(comment)}`,
      ),
    ),
    ...seenSections(readers),
    section("Blocked writes", blockedWrites(writes)),
    section("Guard warnings", warnings(writes)),
    section(
      "Held writes",
      heldWrites.map((held) => `${held.writes.flatMap(pathsOf).join(", ")}: ${held.status}`),
    ),
    section("Checks", checks),
    section(
      "Decisions",
      outcome?.decisions.map((point) => worded(point)),
    ),
    section(
      "Follow-ups",
      outcome?.followUps.map((point) => worded(point)),
    ),
  ]);
}

export function draftComment(state: RunState, runUrl: string): string {
  return compose(state, [
    `This pull request is now a draft, until the work of [this run](${runUrl}) is ready.`,
    needsWork(state),
  ]);
}

/** The forge would not make the pull request a draft, or ready. */
export function refusedComment(state: RunState, runUrl: string, refusal: Message): string {
  return compose(state, [
    `About [this run](${runUrl}): ${inline(prose(refusal.text, SECTION_CHARS))}`,
    needsWork(state),
  ]);
}

export function elsewhereComment(state: RunState, runUrl: string, branch: string): string {
  const where = `[A run](${runUrl}) continued this pull request, but could not add to its branch. Its work is on \`${branch}\`.`;
  return compose(state, [where, needsWork(state)]);
}

/** What became of a review comment from the forge. `pushed` is where the run's work went, if anywhere. */
export function answerTo(
  state: RunState,
  commentId: string,
  pushed: Pushed | undefined,
  runUrl: string,
): { body: string; quote: string } | undefined {
  const comment = state.comments.find(({ id }) => id === commentId);
  if (!comment) return undefined;
  const { reply, by, body } = comment;
  const branch = pushed?.forge === "update" ? "" : `, on the branch \`${pushed?.branch}\``;
  const commit = pushed ? `Its commit is ${pushed.commit}${branch}.` : "It pushed no commit.";
  const stopped = state.finish?.status === "succeeded" ? "" : ", which stopped before it finished";
  return {
    body: compose(state, [
      `**${verdictOn(comment, pushed)}** ([run](${runUrl})${stopped}). ${commit}`,
      reply && withoutHiding(worded(reply.text, SECTION_CHARS)),
    ]),
    quote: compose(state, [inline(`${by.name}: ${prose(body, 200)}`)]),
  };
}

function verdictOn(comment: Comment, pushed: Pushed | undefined): string {
  const { status, reply, resolvedBy } = comment;
  if (status === "resolved") return resolvedBy ? `Resolved by ${inline(resolvedBy.name)}` : "Resolved";
  if (status === "addressed" || reply?.writeId) return pushed ? "Addressed" : "Addressed, but not published";
  if (!reply) return "Not addressed";
  return isOpen(comment) ? "Answered with no change, and still open" : "Answered";
}

/** People mostly read a draft after it was published, so this says again what they have seen, if anything. */
export function markedReadyNote(state: RunState, { name }: Person, readers: Readers): string {
  const isRead = [...readers.values()].some((names) => names.length > 0);
  const seen = isRead ? [compose(state, seenSections(readers))] : [];
  return [...seen, `Marked ready by ${inline(name)}.`].join("\n\n");
}

function compose({ created }: RunState, parts: (string | undefined)[]): string {
  return inertMarkdown(parts.filter(Boolean).join("\n\n"), created.task);
}

function aboutMerge({ workspace, notices, pushed }: RunState): string[] {
  // Work that lost its branch went to a new pull request, without the merge.
  if (!workspace?.merge || (workspace.continues && pushed?.forge === "open")) return [];
  const { baseBranch, merge, conflicts = [] } = workspace;
  return [
    `Merged ${baseBranch} at ${merge.base.slice(0, 12)}${conflicts.length > 0 ? "" : ", with no conflict"}.`,
    ...notices.flatMap(({ code, text }) => (code === "base_rewritten" ? text : [])),
    ...conflicts.map(({ path }) => `Resolved a conflict in ${path}`),
  ];
}

function seenSections(readers: Readers): (string | undefined)[] {
  const files = [...readers];
  return [
    section(
      "Seen in final form",
      files.flatMap(([path, names]) => (names.length > 0 ? `${path}: ${names.join(", ")}` : [])),
    ),
    section(
      "Seen by nobody in final form",
      files.flatMap(([path, names]) => (names.length > 0 ? [] : path)),
    ),
  ];
}

function blockedWrites(writes: readonly Write[]): string[] {
  return writes
    .filter((write) => write.blocked)
    .map(({ path, findings }) => `${path}: ${[...new Set(findings.map(({ rule }) => rule))].join(", ")}`);
}

/** Each once, however many edits of its file drew it. */
function warnings(writes: readonly Write[]): string[] {
  const all = writes
    .filter((write) => !write.blocked)
    .flatMap(({ path, findings }) =>
      findings.map(({ rule, message }) => `${path}: ${rule} — ${prose(message)}`),
    );
  return [...new Set(all)];
}

function needsWork(state: RunState): string | undefined {
  return section("Needs work", reasonsAgainst(state));
}

function prose(text: string, limit = POINT_CHARS): string {
  return clip(maskSecrets(text), limit);
}

/** Prose that a model wrote. */
function worded(text: string, limit?: number): string {
  return prose(forReaders(text), limit);
}

function fateOf(comment: Comment): string {
  const { status, evidence, reply, resolvedBy, rewound } = comment;
  switch (status) {
    case "addressed":
      return `${isApplied(comment) ? "their suggestion, applied" : "addressed"} in edit ${evidence?.edit}`;
    case "answered":
      return `${isOpen(comment) ? "still open, " : ""}answered ${reply?.writeId ? "with another edit" : "with no change"}: ${worded(reply?.text ?? "")}`;
    case "resolved":
      return rewound ? "closed by a rewind" : `resolved by ${resolvedBy?.name}`;
    case "delivered":
      return "still open";
    case "follow_up":
      return "kept for follow-up";
    case "queued":
    case "undelivered":
      return "not delivered";
  }
}

function planSection({ steps, approvedBy, removed = [] }: Plan): string {
  const heading = approvedBy ? `Plan, approved by ${inline(approvedBy.name)}` : "Plan";
  const lines = [
    ...steps.map(
      ({ title, status }) =>
        `- [${status === "done" ? "x" : " "}] ${inline(worded(title))}${status === "skipped" ? " (skipped)" : ""}`,
    ),
    ...removed.map(({ title }) => `- Removed in review: ${inline(worded(title))}`),
  ];
  return `### ${heading}\n${lines.join("\n")}`;
}

function section(heading: string, points: readonly string[] = []): string | undefined {
  if (!points.some(Boolean)) return undefined;
  let room = SECTION_CHARS;
  const lines = points
    .map((point) => `- ${inline(clip(point, POINT_CHARS))}`)
    .filter((line) => {
      room -= line.length;
      return room >= 0;
    });
  const more =
    points.length > lines.length ? [`- And ${points.length - lines.length} more, on the run's page.`] : [];
  return [`### ${heading}`, ...lines, ...more].join("\n");
}
