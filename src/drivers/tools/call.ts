import { clip } from "../../protocol/clip.ts";
import { Problem } from "../../protocol/problem.ts";
import { isSameCall } from "../../protocol/run/changes.ts";
import { passGate } from "../../review/gate.ts";
import { settle } from "../../review/submit.ts";
import { isOwnProblem } from "../../store/failures.ts";
import { sha256 } from "../../store/hash.ts";
import type { AgentEntry, Call } from "../conversation.ts";
import { say } from "../messages.ts";
import { unknownArgumentsNote } from "../prompts/results.ts";
import { parseArguments, unknownArguments } from "./arguments.ts";
import { connectorTool } from "./connector-tool.ts";
import { TOOLS } from "./registry.ts";
import { type Caller, failure, resultOf, type Tool, type ToolResult } from "./tool.ts";

/** What a call was about, for the feed. `path` is set when that is in the workspace. */
export interface About {
  subject?: string;
  path?: string;
}

/** Takes a call through the gate to its tool. The caller logs the result, together with its entries. */
export async function attempt(
  agent: Caller,
  call: Call,
  room: number,
): Promise<About & { result: ToolResult; note?: string }> {
  const { state } = agent.claim;
  const { files } = agent;
  let subject: string | undefined;
  let note: string | undefined;
  try {
    if (isSameCall(state.sentCall, call.ref)) throw new Problem("conflict", say("call.outcome_unknown"));
    if (call.refusal) throw new Problem("too_large", call.refusal);
    const tool = await toolNamed(agent, call.name);
    const isOwn = TOOLS.includes(tool);
    const args = parseArguments(call.arguments, tool.inputSchema);
    note = unknownArgumentsNote(unknownArguments(args, tool.inputSchema, isOwn), tool);
    const { pattern, path, to, glob, repository, query, element, name } = args;
    subject = [pattern, path, to, glob, repository, query, element, name].find(isText);
    passGate(state, tool.effect);
    // Rules that were saved since the last call hold for this one.
    await files?.reloadGuard();
    const decided = files && (await settle(files, state, call.ref));
    const context = { agent, state, call: call.ref, room };
    const result = decided ? (tool.afterHold ?? resultOf)(decided, context) : await tool.run(args, context);
    return { result, note, subject, path: isOwn ? [path, to].find(isText) : undefined };
  } catch (error) {
    agent.signal.throwIfAborted();
    if (!isOwnProblem(error)) throw error;
    return { result: failure(error), note, subject };
  }
}

async function toolNamed({ claim, conversation, connectorTools }: Caller, name: string): Promise<Tool> {
  const own = TOOLS.find((tool) => tool.name === name);
  if (own && !claim.state.created.profile.agent) return own;
  const offered = conversation.opening.tools.map((tool) => tool.name);
  if (!offered.includes(name)) {
    const advice = `The tools are: ${offered.join(", ")}.`;
    throw new Problem("invalid", say("call.unknown_tool", { tool: clip(name, 128) }), { advice });
  }
  if (own) return own;
  const remote = connectorTools.find((tool) => tool.name === name);
  if (remote) return connectorTool(await remote.current());
  throw new Problem("unreachable", say("call.tool_down", { tool: name }));
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

export function resultEntry(
  call: Pick<Call, "ref" | "name" | "arguments">,
  { text, cause, gist = text, seen, doubt }: ToolResult,
  { appendix = "", guides = [], ...about }: About & { appendix?: string; guides?: string[] } = {},
): AgentEntry {
  return {
    type: "tool_returned",
    call: call.ref,
    tool: clip(call.name, 128),
    ...about,
    error: cause && text,
    cause,
    fingerprint: sha256(`${call.name}\n${call.arguments}\n${gist}`).slice(0, 12),
    sealed: {
      role: "result",
      text: text + appendix,
      isError: !!cause,
      guides: guides.length > 0 ? guides : undefined,
      seen,
      doubt,
    },
  };
}
