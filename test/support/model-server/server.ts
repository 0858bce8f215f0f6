import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readBody } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { anthropic } from "./anthropic.ts";
import { compatible } from "./compatible.ts";
import type { Dialect } from "./dialects.ts";
import { type Answer, type Conversation, type Entry, type Format, parseStrictly } from "./format.ts";
import { google } from "./google.ts";
import { copilot, openai } from "./openai.ts";
import { checkConversation, createNotary } from "./rules.ts";
import { fail, say, type Turn } from "./turns.ts";

export type SeenMessage =
  | { role: "user"; text: string }
  | { role: "assistant"; text: string; calls: { id: string; name: string; args: unknown }[] }
  /** Only Anthropic's format says whether a result is an error. */
  | { role: "result"; text: string; isError?: boolean };

export interface SeenRequest {
  format: Format["name"];
  headers: IncomingHttpHeaders;
  /** The JSON as it was sent, parsed. */
  body: Record<string, unknown>;
  system: string;
  tools: string[];
  messages: SeenMessage[];
  /** The system prompt and every message, calls included. */
  text: string;
  results: string[];
  /** All that follows the last assistant turn. */
  latest: string;
  /** Assistant turns so far. */
  step: number;
}

type Responder = (request: SeenRequest) => Turn | Promise<Turn>;

export interface ModelServer {
  baseUrl: string;
  /** Every valid request, including those that overflowed. */
  requests: SeenRequest[];
  /** Why each invalid conversation was turned away. */
  rejections: string[];
  script(...turns: Turn[]): void;
  /** Answers whenever the script is empty. */
  respond(responder: Responder): void;
  close(): Promise<void>;
}

interface ServerOptions {
  apiKey?: string;
  contextTokens?: number;
  dialect?: Dialect;
  /** As for an Anthropic key that belongs to no one workspace. */
  workspace?: string;
  /** As Copilot's Responses API does, in every event. */
  changesItemIds?: boolean;
  takesAnySignature?: boolean;
  /** Says which model is running, and past `contextTokens` reads no further and answers all the same. */
  isOllama?: boolean;
}

const MODELS = ["stand-in-large", "stand-in-small"];

/** A scripted model on loopback that speaks all four wire formats and rejects what the real services do. */
export async function startModelServer(options: ServerOptions = {}): Promise<ModelServer> {
  const { contextTokens = Infinity, dialect } = options;
  const chat = compatible(dialect);
  const formats: Format[] = [anthropic, options.changesItemIds ? copilot : openai, google, chat];
  const requests: SeenRequest[] = [];
  const rejections: string[] = [];
  const queue: Turn[] = [];
  const notary = createNotary();
  let responder: Responder = () => fail(400, "The stand-in's script ran out.");
  let answers = 0;

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split("?")[0] ?? "";
    if (options.isOllama && path === "/api/ps") return sendJson(response, 200, { models: [{ digest: "0" }] });
    const listing = incoming.method === "GET" && path === "/v1/models";
    const format = listing
      ? (formats.find((each) => each.keyIn(incoming.headers)) ?? chat)
      : formats.find((each) => each.path.test(path));
    const json = await readBody(incoming);
    if (!format) return void response.writeHead(404).end("404 page not found");
    const key = format.keyIn(incoming.headers);
    if (options.apiKey !== undefined && key !== options.apiKey) {
      const { status, body } = format.wrongKey(String(key));
      return sendJson(response, status, body);
    }
    if (options.workspace && incoming.headers["anthropic-workspace-id"] !== options.workspace) {
      return sendJson(
        response,
        400,
        format.error(400, "This API key needs the anthropic-workspace-id header."),
      );
    }
    if (listing) return sendJson(response, 200, modelList(format));

    let body: SeenRequest["body"];
    let conversation: Conversation;
    try {
      body = parseStrictly(json) as SeenRequest["body"];
      conversation = format.read(body as never, incoming.headers);
      checkConversation(conversation, { takesAnyId: format === chat });
      if (!dialect?.reasoning && !options.takesAnySignature) notary.verify(conversation);
    } catch (error) {
      rejections.push((error as Error).message);
      return sendJson(response, 400, format.error(400, (error as Error).message));
    }

    const request = { format: format.name, headers: incoming.headers, body, ...summarise(conversation) };
    requests.push(request);
    const tokens = tokensIn(request.text + JSON.stringify(conversation.tools));
    if (tokens > contextTokens && !options.isOllama) {
      return sendJson(response, 400, format.overflow(tokens, contextTokens));
    }
    const turn = endsTest(request) ? say("Ready.") : (queue.shift() ?? (await responder(request)));
    if (turn.raw) {
      response.writeHead(turn.failure?.status ?? 200, { "content-type": "text/event-stream" });
      return pipeline(turn.raw, response);
    }
    if (turn.failure) {
      await turn.pause?.(request);
      const { status, body: error = "The stand-in was told to fail.", headers } = turn.failure;
      return sendJson(
        response,
        status,
        typeof error === "string" ? format.error(status, error) : error,
        headers,
      );
    }

    const frames = format.frames(
      answerOf(turn, conversation, Math.min(tokens, contextTokens)),
      body as never,
    );
    response.writeHead(200, { "content-type": "text/event-stream" }).write(frames.opening.join(""));
    if (turn.pause) await turn.pause(request);
    const calls = frames.calls.join("");
    if (turn.breakOff === "stall") response.write(calls);
    else if (turn.breakOff === "reset") response.write(`${calls}:\n\n`, () => response.destroy());
    else if (turn.breakOff === "close") response.end(calls);
    else response.end(calls + (turn.breakOff ? format.errorFrame : frames.ending.join("")));
  }

  function answerOf(turn: Turn, conversation: Conversation, input: number): Answer {
    const id = String(++answers);
    const { text = "", reasoning, note, stop } = turn;
    const calls = (turn.calls ?? []).map((call, index) => ({
      ...call,
      id: call.id ?? `call_${id}_${index}`,
      arguments: call.rawArguments ?? JSON.stringify(call.args ?? {}),
    }));
    const signature = notary.sign(conversation, { text, calls }, reasoning);
    const output = tokensIn([reasoning, text, ...calls.map((call) => call.arguments)].join(""));
    return {
      id,
      text,
      note,
      calls,
      stop,
      usage: reported({ input, output, ...turn.usage }, turn.omitUsage),
      ...(reasoning !== undefined && { reasoning: { text: reasoning, signature } }),
    };
  }

  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 400, chat.error(400, `The stand-in's responder threw: ${error}`));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    rejections,
    script: (...turns) => void queue.push(...turns),
    respond(next) {
      responder = next;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Any answer will do for the second turn of a provider's Test, so no script has to hold one. */
function endsTest({ tools, step }: SeenRequest): boolean {
  return step === 1 && tools[0] === "confirm_ready";
}

function reported(
  { input, output, cacheRead = 0 }: NonNullable<Turn["usage"]>,
  omitted: Turn["omitUsage"],
): Answer["usage"] {
  if (omitted === "all") return undefined;
  return {
    ...(omitted !== "input" && { prompt: input + cacheRead, input, cacheRead }),
    ...(omitted !== "output" && { output }),
  };
}

function summarise({
  system,
  tools,
  entries,
}: Conversation): Omit<SeenRequest, "format" | "headers" | "body"> {
  const messages = entries.map(messageOf);
  const texts = messages.map((message) =>
    message.role === "assistant"
      ? [message.text, ...message.calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`)].join("\n")
      : message.text,
  );
  return {
    system,
    tools: tools.map(({ name }) => name),
    messages,
    text: [system, ...texts].join("\n"),
    results: messages.filter(({ role }) => role === "result").map(({ text }) => text),
    latest: texts.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1).join("\n"),
    step: messages.filter(({ role }) => role === "assistant").length,
  };
}

function messageOf(entry: Entry): SeenMessage {
  if (entry.role === "assistant") return { role: "assistant", text: entry.text, calls: entry.calls };
  if (entry.role === "user") return entry;
  return { role: "result", text: entry.text, ...(entry.isError && { isError: true }) };
}

function modelList(format: Format): object {
  if (format !== google) return { data: MODELS.map((id) => ({ id })) };
  const model = (id: string, method: string) => ({
    name: `models/${id}`,
    supportedGenerationMethods: [method],
  });
  return { models: [...MODELS.map((id) => model(id, "generateContent")), model("embedder", "embedContent")] };
}

function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}

function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
