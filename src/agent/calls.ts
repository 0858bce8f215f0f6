import { clip } from "../protocol/clip.ts";
import { LIMITS } from "../protocol/limits.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import type { Agent } from "./agent.ts";
import type { AgentEntry, Call } from "./conversation.ts";
import { refusalOf } from "./gate.ts";
import { guidesOnTheWayTo } from "./guides.ts";
import { cutResult, NOT_RUN } from "./prompts/results.ts";
import { nestedGuide } from "./prompts/system.ts";
import { parseArguments } from "./tools/arguments.ts";
import { TOOLS } from "./tools/registry.ts";
import type { Settle, ToolResult } from "./tools/tool.ts";

/** Runs one call. Its effect and its result are one append, so a crash leaves both or neither. */
export async function runCall(agent: Agent, call: Call): Promise<void> {
  const { conversation } = agent;
  const { settle, subject, path } = await attempt(agent, call);
  const guides = path && agent.files ? await guidesOnTheWayTo(path, agent.files.workspace, conversation) : [];

  await conversation.record((state) => {
    const result = settle(state);
    // A quarter of the context at most, so that a small one can still hold the result.
    const limit = Math.min(LIMITS.toolResultChars, state.created.profile.contextTokens);
    const text = cutResult(result.text, limit);
    const appendix = guides.map((guide) => `\n\n${cutResult(nestedGuide(guide), limit)}`).join("");
    const skipped = result.endsTurn ? conversation.pendingCalls.slice(1) : [];
    return [
      resultEntry(call, { ...result, text }, { subject, appendix, guides: guides.map(({ path }) => path) }),
      ...skipped.map((later) => resultEntry(later, { text: NOT_RUN, isError: true })),
      ...(result.entries ?? []),
    ];
  });
}

interface Attempt {
  settle: Settle;
  subject?: string;
  /** The path that the call touched, if it went through. */
  path?: string;
}

async function attempt(agent: Agent, call: Call): Promise<Attempt> {
  const { state } = agent.claim;
  const tool = TOOLS.find(({ name }) => name === call.name);
  let subject: string | undefined;
  try {
    if (!tool) {
      const names = agent.conversation.opening.tools.map(({ name }) => name).join(", ");
      throw new Problem(
        "invalid",
        `There is no tool named ${clip(call.name, 128)}. The tools are: ${names}.`,
      );
    }
    const args = parseArguments(call.arguments, tool.inputSchema);
    const path = textIn(args.path) ?? textIn(args.to);
    subject = textIn(args.pattern) ?? path ?? textIn(args.glob);
    const refusal = refusalOf(state, tool.effect);
    if (refusal) throw new Problem("forbidden", refusal);

    const result = await tool.run(args, { agent, state, call: call.ref });
    return { settle: typeof result === "function" ? result : () => result, subject, path };
  } catch (error) {
    agent.signal.throwIfAborted();
    if (!(error instanceof Problem)) throw error;
    return { settle: () => ({ text: error.message, isError: true }), subject };
  }
}

function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value ? clip(value, 300) : undefined;
}

export function resultEntry(
  call: Call,
  { text, isError = false }: ToolResult,
  { subject, appendix = "", guides = [] }: { subject?: string; appendix?: string; guides?: string[] } = {},
): AgentEntry {
  return {
    type: "tool_returned",
    call: call.ref,
    tool: clip(call.name, 128),
    subject,
    error: isError ? clip(text, 500) : undefined,
    fingerprint: sha256(`${call.name}\n${call.arguments}\n${text}`).slice(0, 12),
    sealed: {
      role: "result",
      text: text + appendix,
      isError,
      guides: guides.length > 0 ? guides : undefined,
    },
  };
}
