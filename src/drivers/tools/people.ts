import { z } from "zod";
import { Proposal } from "../../protocol/api/commands.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { Outcome } from "../../protocol/run/events.ts";
import { StepStatus } from "../../protocol/run/plan.ts";
import { isOpen } from "../../protocol/run/state.ts";
import { optionalText, requiredText } from "../../protocol/text.ts";
import * as comments from "../../review/comments.ts";
import * as plans from "../../review/plan.ts";
import { askQuestion } from "../../review/questions.ts";
import { asIfAppended } from "../../review/submit.ts";
import {
  PLAN_SHOWN,
  PLAN_SUBMITTED,
  QUESTION_ASKED,
  REPLIED,
  REPLY_LEAVES_OPEN,
  REPORTED,
  SHORT_PLAN_SHOWN,
} from "../prompts/results.ts";
import { defineTool } from "./tool.ts";

export const proposePlan = defineTool({
  name: "propose_plan",
  description:
    "Shows people your plan, before you change any file: one sentence, and 3 to 8 steps (fewer for a trivial task) with the files, folders or globs that each will touch.",
  effect: "talks",
  input: Proposal,
  run(proposal, { state }) {
    const { reviewPlan } = state.created.profile;
    return {
      text: reviewPlan ? PLAN_SUBMITTED : proposal.steps.length > 1 ? PLAN_SHOWN : SHORT_PLAN_SHOWN,
      entries: plans.proposePlan(state, proposal),
      endsTurn: reviewPlan,
    };
  },
});

export const updatePlan = defineTool({
  name: "update_plan",
  description: "Marks a step of the plan, counted from 1. Give a note when you skip one.",
  effect: "talks",
  input: z.object({
    step: z.int(),
    status: StepStatus.exclude(["pending"]),
    note: optionalText(1_000).optional(),
  }),
  run(update, { state }) {
    const entries = plans.updateStep(state, update);
    return {
      text: `Step ${update.step}, "${state.plan?.steps[update.step - 1]?.title}", is now ${update.status}.`,
      entries,
    };
  },
});

export const askHuman = defineTool({
  name: "ask_human",
  description:
    "Asks a person one question and waits. Give enough context to answer it cold, and suggested answers with the one you recommend first.",
  effect: "talks",
  input: z.object({ question: requiredText(4_000), options: z.array(requiredText(500)).max(10).optional() }),
  run: (question, { state }) => ({
    text: QUESTION_ASKED,
    entries: askQuestion(state, question),
    endsTurn: true,
  }),
});

export const replyToComment = defineTool({
  name: "reply_to_comment",
  description:
    "Answers a review comment whose lines you will not change: answer a question, say why you decline, or name the write that dealt with it elsewhere.",
  effect: "talks",
  input: z.object({ comment_id: z.string(), reply: requiredText(4_000), write_id: z.string().optional() }),
  run({ comment_id: id, reply: text, write_id }, { state }) {
    const entries = comments.replyToComment(state, { id, text, writeId: write_id || undefined });
    const staysOpen = asIfAppended(state, entries).comments.some(
      (comment) => comment.id === id && isOpen(comment),
    );
    return { text: staysOpen ? REPLY_LEAVES_OPEN : REPLIED, entries };
  },
});

const Points = z.array(optionalText(2_000)).max(50).optional();

export const reportOutcome = defineTool({
  name: "report_outcome",
  description: "Ends the run. The summary becomes the pull request's description.",
  effect: "talks",
  input: z.object({
    summary: requiredText(LIMITS.taskChars * 4),
    title: optionalText(2_000)
      .optional()
      .describe("For the commit and pull request: imperative, under 70 characters"),
    status: Outcome.shape.status
      .optional()
      .describe("Default done. partial: some of the task is left. blocked: it could not be done"),
    assumptions: Points,
    decisions: Points,
    follow_ups: Points,
  }),
  run({ status = "done", summary, title, assumptions = [], decisions = [], follow_ups = [] }) {
    const outcome = {
      status,
      summary,
      title: title || undefined,
      assumptions,
      decisions,
      followUps: follow_ups,
    };
    return { text: REPORTED, entries: [{ type: "outcome_reported", outcome }], endsTurn: true };
  },
});
