import type { NewComment, PlanStep } from "../../protocol/commands.ts";
import type { EventOf } from "../../protocol/events.ts";
import type { InboxItem } from "../../protocol/state.ts";

// What people said and decided, as the agent hears it.

export const NOBODY_ANSWERED =
  "Nobody answered your question in time. Use your own judgement, prefer the option that is easiest to reverse, and state your assumption in report_outcome.";

export function inboxMessage(inbox: readonly InboxItem[]): string {
  return inbox.map(itemMessage).join("\n\n");
}

function itemMessage(item: InboxItem): string {
  switch (item.type) {
    case "plan_approved":
      return planApproved(item);
    case "plan_changes_requested":
      return changesRequested(item.feedback);
    case "question_answered":
      return `A person answered your question:\n${item.text}`;
    case "question_expired":
      return NOBODY_ANSWERED;
    case "steered":
      return steering(item.text);
    case "commented":
      return `${quotedComment(item)}\nDeal with this in that file, then go on with the plan.`;
  }
}

function planApproved({ steps, edited, removed }: EventOf<"plan_approved">): string {
  return [
    edited ? "Your plan was approved with edits. Follow this version:" : "Your plan was approved:",
    ...steps.map(numberedStep),
    ...removedSteps(removed),
    "Call update_plan as each step starts and ends.",
  ].join("\n");
}

export function numberedStep({ title, detail, paths }: PlanStep, index: number): string {
  const where = paths?.length ? ` (paths: ${paths.join(", ")})` : "";
  return `${index + 1}. ${title}${detail ? ` — ${detail}` : ""}${where}`;
}

export function removedSteps(removed: readonly PlanStep[] = []): string[] {
  if (removed.length === 0) return [];
  return ["These steps were removed and must not be done:", ...removed.map(({ title }) => `- ${title}`)];
}

export function changesRequested(feedback: string): string {
  return `The reviewer requested changes to your plan:\n${feedback}\nRevise the plan and call propose_plan again.`;
}

export function steering(text: string): string {
  return `A person watching the run wrote:\n${text}`;
}

export function quotedComment(comment: NewComment & { id: string; path: string; lineText: string }): string {
  const where =
    comment.side === "new"
      ? `line ${comment.line} of the file as you wrote it`
      : `on lines you removed (line ${comment.line} before your edit)`;
  return `[A person's review comment ${comment.id} on ${comment.path}, ${where}]\n> ${comment.lineText}\n${comment.body}`;
}
