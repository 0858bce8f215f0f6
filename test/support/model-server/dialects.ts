import { type Content, demand } from "./format.ts";

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: Content | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  reasoning_content?: string;
  reasoning?: string;
  reasoning_details?: { text: string; signature?: string }[];
}

/** How one server's Chat Completions differ from the rest. */
export interface Dialect {
  /** The delta that carries a piece of unsigned reasoning. Without it, reasoning is signed, as OpenRouter's is. */
  reasoning?(text: string): object;
  /** Throws for what this server refuses. */
  check?(messages: ChatMessage[]): void;
  lacksFinishReason?: boolean;
}

function refuseReasoningContent(messages: ChatMessage[], reason: string): void {
  demand(!messages.some((message) => "reasoning_content" in message), reason);
}

function checkMistral(messages: ChatMessage[]): void {
  refuseReasoningContent(messages, "extra_forbidden: body.messages.assistant.reasoning_content");
  for (const [index, message] of messages.entries()) {
    demand(!("reasoning" in message), "extra_forbidden: body.messages.assistant.reasoning");
    const follows = message.role === "user" && messages[index - 1]?.role === "tool";
    demand(!follows, "Unexpected role 'user' after role 'tool'");
  }
}

export const DIALECTS = {
  /** And Cerebras. */
  groq: {
    reasoning: (reasoning) => ({ reasoning }),
    check: (messages) => refuseReasoningContent(messages, "property 'reasoning_content' is unsupported"),
  },
  mistral: {
    reasoning: (text) => ({ content: [{ type: "thinking", thinking: [{ type: "text", text }] }] }),
    check: checkMistral,
  },
  /** A gateway that renames the reasoning on its way out, but not on its way in. */
  "gateway to mistral": { reasoning: (text) => ({ reasoning_content: text }), check: checkMistral },
  deepseek: {
    reasoning: (text) => ({ reasoning_content: text }),
    check: (messages) =>
      demand(
        messages.every((message) => !message.tool_calls || "reasoning_content" in message),
        "The `reasoning_content` must be passed back.",
      ),
  },
  kimi: {
    check(messages) {
      for (const { id, function: called } of messages.flatMap(({ tool_calls = [] }) => tool_calls)) {
        demand(id.replace(/\d+$/, "") === `functions.${called.name}:`, `${id} does not name its tool`);
      }
    },
  },
  snowflake: { lacksFinishReason: true },
} satisfies Record<string, Dialect>;
