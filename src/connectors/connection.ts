import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { z } from "zod";
import { untilAborted } from "../net/deadline.ts";
import type { ConnectorInput } from "../protocol/api/connectors.ts";
import { asList, asObject, isTooDeep, type JsonObject } from "../protocol/json.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { within } from "./deadline.ts";
import { explain, wasDeclined } from "./failures.ts";
import {
  abandon,
  checkSession,
  closeLink,
  hasEnded,
  type Link,
  noteIfForgotten,
  openLink,
  optionsFor,
} from "./link.ts";
import { say } from "./messages.ts";
import { type ConnectorResult, capped, resultText } from "./result.ts";
import { redactorOf } from "./secrets.ts";

const MOST_LISTED_TOOLS = 1_000;
const LIST_MEGABYTES = 32;
const RENEWED =
  "[The connector had lost its session, and has a new one. What it remembered of earlier calls is gone.]\n";

const ToolPage = z.object({ nextCursor: z.string().nullish() });

interface ToolCall {
  tool: JsonObject;
  args: JsonObject;
  readOnly: boolean;
}

export interface Connection {
  /** As the server sent them, neither checked nor redacted. Of one that is too deep, only its name and `isTooDeep`. */
  listed: JsonObject[];
  /** Sends a write once. Rejects only with the signal's reason. */
  call(request: ToolCall, signal: AbortSignal): Promise<ConnectorResult>;
  close(): Promise<void>;
}

/** Connects and lists the tools. Rejects with a `Problem` or the signal's reason, leaving nothing open. */
export async function connect(config: ConnectorInput, signal: AbortSignal): Promise<Connection> {
  let link = await openLink(config, signal).catch(failingAs("connector.not_connected"));
  const listed = await within(config.connectTimeoutSeconds, signal, (deadline) => listTools(link, deadline))
    .catch(async (error: unknown) => Promise.reject(await abandon(link, config, signal, error)))
    .catch(failingAs("connector.tools_not_listed"));
  const closing = new AbortController();
  const replaced: Link[] = [];
  let renewal: Promise<void> | undefined;

  /** Calls that find the link ended together share one new one. */
  function renew(): Promise<void> {
    renewal ??= openLink(config, closing.signal)
      .then((fresh) => {
        // Other calls may still be waiting for its answers.
        replaced.push(link);
        link = fresh;
      })
      .finally(() => {
        renewal = undefined;
      });
    return renewal;
  }

  async function call(
    request: ToolCall,
    signal: AbortSignal,
    mayRepeat = request.readOnly,
  ): Promise<ConnectorResult> {
    // A write has one go, so a lost session is looked for beforehand.
    if (!request.readOnly) await checkSession(link, signal);
    const isRenewed = hasEnded(link);
    try {
      signal.throwIfAborted();
      if (isRenewed) await untilAborted(signal, renew);
    } catch (error) {
      signal.throwIfAborted();
      return failure(say("connector.call_not_sent", { why: explain(error, config) }));
    }

    const used = link;
    try {
      const result = await within(config.callTimeoutSeconds, signal, (deadline) =>
        send(used, request, deadline),
      );
      const text = (isRenewed ? RENEWED : "") + redactorOf(config)(resultText(result));
      return { text: capped(text), isError: result.isError === true };
    } catch (error) {
      signal.throwIfAborted();
      noteIfForgotten(used, error);
      if (mayRepeat && wasDeclined(error)) {
        await checkSession(used, signal);
        if (hasEnded(used)) return call(request, signal, false);
      }
      const why = used.transport.ending ?? explain(error, config);
      return failure(
        request.readOnly || wasDeclined(error) ? why : say("connector.call_outcome_unknown", { why }),
      );
    }
  }

  async function close(): Promise<void> {
    closing.abort();
    await renewal?.catch(() => {});
    await Promise.all([closeLink(link), ...replaced.map(({ transport }) => transport.close())]);
  }

  return { listed, call, close };
}

function send({ client }: Link, { tool, args }: ToolCall, signal: AbortSignal): Promise<CallToolResult> {
  // Given a definition, the client never sends a call twice. Without its output schema, it fails none that ran.
  const toolDefinition = { name: tool.name, inputSchema: tool.inputSchema ?? {} } as Tool;
  return client.callTool(
    { name: toolDefinition.name, arguments: args },
    { ...optionsFor(signal), toolDefinition },
  );
}

function failure(said: Message): ConnectorResult {
  return { text: said.text, isError: true, said };
}

function failingAs(
  code: "connector.not_connected" | "connector.tools_not_listed",
): (error: unknown) => never {
  return (error) => {
    throw error instanceof Problem ? new Problem("unreachable", say(code, { why: error.said })) : error;
  };
}

async function listTools({ client, transport }: Link, signal: AbortSignal): Promise<JsonObject[]> {
  const tools: JsonObject[] = [];
  let chars = 0;
  // The client fails a whole list for one malformed tool, so the tools are taken out before it sees them.
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => {
    if (!("result" in message)) return deliver?.(message, extra);
    for (const given of asList(message.result.tools)
      .slice(0, MOST_LISTED_TOOLS - tools.length)
      .map(asObject)) {
      const tool = isTooDeep(given)
        ? { name: typeof given.name === "string" ? given.name : "", isTooDeep: true }
        : given;
      chars += JSON.stringify(tool).length;
      tools.push(tool);
    }
    return deliver?.({ ...message, result: { ...message.result, tools: [] } }, extra);
  };

  const asked = new Set<string | undefined>();
  let cursor: string | undefined;
  // The last page has no cursor, like the first, so this ends there as it does at a cursor that repeats.
  while (!asked.has(cursor) && tools.length < MOST_LISTED_TOOLS) {
    asked.add(cursor);
    const page = await client
      .request({ method: "tools/list", params: { cursor } }, ToolPage, optionsFor(signal))
      .catch((error: unknown) => {
        // Some servers have tools without announcing them, so all are asked. The others may decline.
        if (client.getServerCapabilities()?.tools || !wasDeclined(error)) throw error;
      });
    cursor = page?.nextCursor || undefined;
    chars += cursor?.length ?? 0;
    if (chars > LIST_MEGABYTES * 1024 * 1024)
      throw new Problem("too_large", say("connector.list_too_large", { megabytes: LIST_MEGABYTES }));
  }
  transport.onmessage = deliver;
  return tools;
}
