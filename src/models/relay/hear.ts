import { createParser } from "eventsource-parser";
import { redact } from "../../net/redact.ts";
import { at, type JsonObject, parseObject } from "../../protocol/json.ts";
import { frameFailure, secretsOf } from "../failures.ts";
import { beginningOf, REPLY_LIMITS } from "../limits.ts";
import { say } from "../messages.ts";
import type { Endpoint } from "../model.ts";
import { TransientFailure } from "../retry.ts";
import type { Format, Heard } from "./format.ts";

/** A shorter one, such as a local server's "ollama", is also a word that a model may write. */
const SHORTEST_REAL_SECRET = 16;
const END_OF_CHAT = "[DONE]";

interface Listener {
  endpoint: Endpoint;
  format: Format;
  heard: Heard;
}

export function serverSentEvent(event: string | undefined, data: string): string {
  return `${event ? `event: ${event}\n` : ""}data: ${data}\n\n`;
}

/**
 * Passes a stream on as it comes, up to the first thing that the agent would act on, and returns the rest.
 * So a step is counted before its calls run, and those of a broken reply never do.
 */
export async function hearStream(
  reply: Response,
  listener: Listener,
  pass: (events: string) => void,
): Promise<string> {
  const { endpoint, format, heard } = listener;
  const decoder = new TextDecoder();
  let [bytes, flowing, held] = [0, "", ""];
  const parser = createParser({
    onEvent({ event, data }) {
      const line = data.replaceAll("\n", " ");
      if (line === END_OF_CHAT) heard.whole = true;
      else if (line.trim()) format.hearEvent(read(endpoint, line), heard);
      if (heard.isDecisive || heard.whole) held += serverSentEvent(event, line);
      else flowing += serverSentEvent(event, line);
    },
  });
  for await (const chunk of reply.body ?? []) {
    bytes += chunk.length;
    if (bytes > REPLY_LIMITS.streamBytes) throw new TransientFailure(say("model.reply_unreadable"));
    parser.feed(decoder.decode(chunk, { stream: true }));
    // A comment shows the agent that the connection is alive.
    pass(withoutSecrets(endpoint, flowing) || ":\n\n");
    flowing = "";
  }
  if (!heard.whole) throw new TransientFailure(say("model.reply_unfinished"));
  return withoutSecrets(endpoint, held);
}

export async function hearWhole(reply: Response, { endpoint, format, heard }: Listener): Promise<string> {
  const json = await beginningOf(reply.body, REPLY_LIMITS.eventChars);
  format.hearWhole(read(endpoint, json), heard);
  heard.chars = Math.max(heard.chars, heard.text.length);
  heard.whole = true;
  return withoutSecrets(endpoint, json);
}

/** Throws for an error, which is never passed on in the provider's own words. */
function read(endpoint: Endpoint, json: string): JsonObject {
  const said = parseObject(json);
  if (!said) throw new TransientFailure(say("model.reply_unreadable"));
  const isError =
    said.error || at(said, "response", "error") || said.type === "error" || said.type === "response.failed";
  if (isError) throw frameFailure(endpoint, said);
  return said;
}

function withoutSecrets(endpoint: Endpoint, text: string): string {
  return redact(
    text,
    secretsOf(endpoint).filter(({ length }) => length >= SHORTEST_REAL_SECRET),
  );
}
