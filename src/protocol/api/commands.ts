import { z } from "zod";
import { LIMITS } from "../limits.ts";
import { say } from "../messages.ts";
import { CommentKind } from "../run/comments.ts";
import { optionalText, requiredText } from "../text.ts";

const Message = requiredText(LIMITS.messageChars);

const Paths = z.array(requiredText(500)).max(50);
const ConnectorIds = z.array(z.string()).max(20);

/** Whether a step was proposed goes by its `id`, or with none by its exact title. */
export const StepInput = z.object({
  id: z.string().max(100).optional(),
  title: requiredText(300),
  detail: optionalText(2_000).optional(),
  paths: Paths.optional(),
});
export type StepInput = z.infer<typeof StepInput>;

export const Proposal = z.object({
  summary: requiredText(1_000),
  steps: z
    .array(StepInput.omit({ id: true }))
    .min(1)
    .max(LIMITS.planSteps),
});
export type Proposal = z.infer<typeof Proposal>;

export const StartRun = z.object({
  projectId: z.string(),
  profileId: z.string(),
  task: requiredText(LIMITS.taskChars),
  connectorIds: ConnectorIds.optional(),
  baseBranch: requiredText(250).optional(),
});
export type StartRun = z.infer<typeof StartRun>;

/** A number, or the address of its page. */
const Reference = z.union([z.number(), requiredText(2_000)]);

/** What a person asks for. With an issue or a pull request, the task may be left out. */
export const NewRun = StartRun.extend({
  task: optionalText(LIMITS.taskChars).optional(),
  issue: Reference.optional(),
  pullRequest: Reference.optional(),
}).check(({ value: { task, issue, pullRequest }, issues }) => {
  if (task || issue !== undefined || pullRequest !== undefined) return;
  const said = say(task === undefined ? "input.missing" : "input.empty");
  issues.push({ code: "custom", path: ["task"], input: task, message: said.text, params: { said } });
});
export type NewRun = z.infer<typeof NewRun>;

export const ContinueRun = z.object({
  /** The task. A line is added for each note that is sent, unless it is there already. */
  instructions: optionalText(LIMITS.taskChars).optional(),
  profileId: z.string().optional(),
  connectorIds: ConnectorIds.optional(),
  /** Merges the base into the branch first. With no instructions that is all, unless `noteIds` names some. */
  updateBranch: z.boolean().optional(),
  /** The notes and open comments to send. Left out, all of them. */
  noteIds: z.array(z.string()).optional(),
  /** New wording for some of those, by id. */
  noteBodies: z.record(z.string(), Message).optional(),
});
export type ContinueRun = z.infer<typeof ContinueRun>;

export const ApprovePlan = z.object({
  revision: z.int(),
  steps: z.array(StepInput).min(1).max(LIMITS.planSteps).optional(),
  /** The proposal's steps, from 1, that must not be done. Left out, those that `steps` lacks. */
  removedSteps: z.array(z.int().min(1)).max(LIMITS.planSteps).optional(),
  /** "Ask me before each write" to these paths. Left out, those of the revision before. */
  askBefore: Paths.optional(),
});
export type ApprovePlan = z.infer<typeof ApprovePlan>;

export const RequestChanges = z.object({ revision: z.int(), feedback: Message });
export type RequestChanges = z.infer<typeof RequestChanges>;

export const Answer = z.object({ questionId: z.string(), text: Message });
export type Answer = z.infer<typeof Answer>;

export const Steer = z.object({ text: Message });
export type Steer = z.infer<typeof Steer>;

/** Some lines. `new` counts them in the file after the write, `old` before it. */
export const Anchor = z.object({
  writeId: z.string().optional(),
  /** Stands in for `writeId`. `new` then counts lines in the file as it is, and `old` as the run found it. */
  path: z.string().min(1).max(4_096).optional(),
  side: z.enum(["new", "old"]).default("new"),
  line: z.int().min(1),
  /** The last line of a range. */
  endLine: z.int().min(1).optional(),
});
export type Anchor = z.infer<typeof Anchor>;

export const NewComment = Anchor.extend({
  /** A reply closes a question. A change takes a write, or a person. */
  kind: CommentKind.default("change"),
  body: Message,
  /** The text to put in place of the lines. A final line end is optional, and empty text removes them. */
  suggestion: z.string().max(LIMITS.taskChars).optional(),
});
export type NewComment = z.infer<typeof NewComment>;

export const NewReply = z.object({ body: Message });
export type NewReply = z.infer<typeof NewReply>;

export const DecideHeldWrite = z.object({
  id: z.string(),
  decision: z.enum(["allow", "add_to_plan", "refuse"]),
});
export type DecideHeldWrite = z.infer<typeof DecideHeldWrite>;

export const Rewind = z.object({ writeId: z.string(), instructions: Message });
export type Rewind = z.infer<typeof Rewind>;
