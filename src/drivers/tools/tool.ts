import { z } from "zod";
import type { OfferedTool } from "../../connectors/session.ts";
import type { ToolSpec } from "../../models/model.ts";
import type { Message } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import type { RunState } from "../../protocol/run/state.ts";
import type { CallRef, Write } from "../../protocol/run/writes.ts";
import { faultsIn } from "../../protocol/text.ts";
import type { Effect } from "../../review/gate.ts";
import { FILES_NAMED, namedPaths, type Verdict } from "../../review/submit.ts";
import type { Files, Work } from "../../review/work.ts";
import type { AgentEntry, Conversation, Traces } from "../conversation.ts";
import { say } from "../messages.ts";
import { blockedWrite, refusalText, writeResult } from "../prompts/results.ts";

/** An agent, as its tools know it. Of an outside agent's conversation, they know only the opening. */
export interface Caller extends Work {
  conversation: Conversation;
  connectorTools: readonly OfferedTool[];
}

export interface ToolContext {
  agent: Caller;
  state: RunState;
  call: CallRef;
  /** The most characters that the result may have. More is cut off. */
  room: number;
}

export interface ToolResult extends Omit<Traces, "guides"> {
  /** For the model. */
  text: string;
  /** Set when the call failed: why, for people. */
  cause?: Message;
  /** The text less what differs each time, to tell a repeated call by. */
  gist?: string;
  /** What the call did, appended together with its result. */
  entries?: AgentEntry[];
  /** The reply's later calls are not run. */
  endsTurn?: boolean;
  /** The call gets no result yet, and is made again. */
  isPending?: boolean;
}

type Run<Args> = (args: Args, context: ToolContext) => Promise<ToolResult> | ToolResult;

export interface Tool extends ToolSpec {
  effect: Effect;
  /** A `Problem` that it throws becomes the call's result, and the run goes on. */
  run: Run<Record<string, unknown>>;
  /** The result of a call whose changes were held, if there is more to it than the verdict. It is not run again. */
  afterHold?(verdict: Verdict, context: ToolContext): ToolResult;
}

export interface Definition<Input extends z.ZodObject> {
  name: string;
  description: string;
  input: Input;
}

export function defineTool<Input extends z.ZodObject>({
  input,
  run,
  ...tool
}: Definition<Input> & Pick<Tool, "effect" | "afterHold"> & { run: Run<z.infer<Input>> }): Tool {
  return {
    ...tool,
    inputSchema: plainSchema(input),
    run(args, context) {
      const parsed = input.safeParse(args, { reportInput: true });
      if (parsed.success) return run(parsed.data, context);
      throw new Problem(
        "invalid",
        say("call.bad_arguments", { tool: tool.name, faults: faultsIn(parsed.error) }),
      );
    },
  };
}

export function failure(problem: Problem): ToolResult {
  return { text: refusalText(problem.said, problem.message), cause: problem.said };
}

/** A verdict in words. */
export function resultOf(verdict: Verdict): ToolResult {
  const { kind, blocked, entries } = verdict;
  if (kind === "held") return { text: "", isPending: true, entries };
  const accepted = kind === "accepted" ? verdict.accepted : [];
  const wording = (id?: string): string =>
    [
      ...firstOf(
        accepted,
        (write) => writeResult({ ...write, id: id ?? write.id }),
        "changed. show_diff has them",
      ),
      ...firstOf(blocked, blockedWrite, "blocked"),
      kind === "refused" && refusalText(verdict.why, verdict.why.text),
    ]
      .filter(Boolean)
      .join("\n");
  const cause =
    kind === "refused"
      ? verdict.why
      : kind === "blocked"
        ? say("call.blocked", { paths: namedPaths(blocked) })
        : undefined;
  return { text: wording(), gist: wording(""), cause, entries };
}

/** A command may change thousands of files. Those with a finding come first. */
function firstOf(writes: readonly Write[], word: (write: Write) => string, fate: string): string[] {
  const sorted = writes.toSorted((a, b) => Math.sign(b.findings.length) - Math.sign(a.findings.length));
  const lines = sorted.slice(0, FILES_NAMED).map(word);
  const more = writes.length - lines.length;
  return more > 0 ? [...lines, `[${more} more files were ${fate}.]`] : lines;
}

export function openFiles({ agent }: ToolContext): Files {
  if (!agent.files) throw new Problem("invalid", say("call.no_repository"));
  return agent.files;
}

/** Leaves out lengths and ranges, which cost tokens on every request and are checked here anyway. */
function plainSchema(input: z.ZodObject): ToolSpec["inputSchema"] {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, {
    io: "input",
    target: "draft-7",
    override({ jsonSchema }) {
      for (const bound of ["minLength", "maxLength", "minimum", "maximum", "pattern", "additionalProperties"])
        delete jsonSchema[bound];
    },
  });
  return schema as ToolSpec["inputSchema"];
}
