import { createParser } from "eventsource-parser";
import { excessIn } from "../protocol/json.ts";
import { createPacer } from "../threads/give-way.ts";
import type { Sieve } from "./attempt.ts";
import { REPLY_LIMITS, ReplyTooLarge } from "./limits.ts";

/** Takes the data of each event in turn, and gives what the SDK is to read in its place. */
export type Mend = (data: string) => string[];

/** Holds one reply's server-sent events to the limits, and mends them, before an SDK buffers any. */
export function checkEvents(mend: Mend): Sieve {
  const decoder = new TextDecoder();
  const pace = createPacer();
  let bytes = 0;
  let events = 0;
  let mended = "";
  const parser = createParser({
    maxBufferSize: REPLY_LIMITS.eventChars,
    onEvent({ data }) {
      if (++events > REPLY_LIMITS.events || excessIn(data, { depth: REPLY_LIMITS.eventDepth }))
        throw new ReplyTooLarge();
      for (const each of mend(data.replaceAll("\n", " "))) mended += `data: ${each}\n\n`;
    },
    onError({ type }) {
      if (type === "max-buffer-size-exceeded") throw new ReplyTooLarge();
    },
  });
  return async (chunk) => {
    bytes += chunk.length;
    if (bytes > REPLY_LIMITS.streamBytes) throw new ReplyTooLarge();
    await pace(chunk.length);
    mended = "";
    parser.feed(decoder.decode(chunk, { stream: true }));
    return Buffer.from(mended);
  };
}
