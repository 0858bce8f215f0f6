import { onTestFinished } from "vitest";
import { connectModel } from "../../../src/models/connect.ts";
import type { Message, ModelConfig, ReplyOptions, Retry, ToolSpec } from "../../../src/models/model.ts";
import { startModelServer } from "./server.ts";

export const KINDS = ["anthropic", "openai", "google", "openai-compatible"] as const;
export const KEY = "test-key-CANARY123";

const READ_FILE: ToolSpec = {
  name: "read_file",
  description: "Reads a file.",
  inputSchema: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
};

export const user = (text: string): Message => ({ role: "user", text });
export const result = (text: string, isError = false): Message => ({ role: "result", text, isError });

/** A real client and a stand-in for one test. `ask` adds its messages and the reply to `messages`. */
export async function talkTo(
  kind: ModelConfig["kind"],
  config: Partial<ModelConfig> = {},
  serverOptions: Parameters<typeof startModelServer>[0] = { apiKey: KEY },
) {
  const server = await startModelServer(serverOptions);
  onTestFinished(server.close);
  const settings = {
    kind,
    baseUrl: server.baseUrl,
    apiKey: KEY,
    model: "stand-in",
    stallSeconds: 20,
    ...config,
  };
  const messages: Message[] = [user("Do the task.")];
  const retries: Retry[] = [];
  const streamed: string[] = [];
  const controller = new AbortController();
  const options: ReplyOptions = {
    signal: controller.signal,
    onText: (delta) => streamed.push(delta),
    async onRetry(retry) {
      retries.push(retry);
      streamed.length = 0;
    },
  };

  async function ask(...added: Message[]) {
    messages.push(...added);
    const request = { system: "Be useful.", tools: [READ_FILE], messages, cacheKey: "run-1" };
    // A new client and a trip through JSON each time, as after a restart.
    const reply = await connectModel(settings).reply(request, options);
    messages.push(JSON.parse(JSON.stringify({ role: "assistant", parts: reply.parts })));
    return reply;
  }

  return { server, settings, messages, retries, streamed, controller, options, ask };
}
