import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { Call } from "./provider.ts";

/**
 * The messages of a run's last request, as bytes. Most of the next request is the same, and converting, serialising and
 * encoding all of it again is half of what a late step costs.
 */
export interface SentMessages {
  /** The end of `converted` that the SDK has yet to see. Each message must depend only on those before it. */
  newsIn(call: Call, converted: LanguageModelV3Prompt): LanguageModelV3Prompt;
  /** Takes what the SDK made of that end. */
  add(messages: readonly unknown[]): void;
  /** A request's body, from the JSON of its other fields. */
  bodyWith(fields: string): Buffer<ArrayBuffer>;
}

export function createSentMessages(): SentMessages {
  const nothing = { prompt: [] as LanguageModelV3Prompt, quirks: 0, count: 0 };
  let [sent, next] = [nothing, nothing];
  let json: Buffer[] = [];
  return {
    newsIn({ prompt, quirks }, converted) {
      const isExtended =
        quirks.size === sent.quirks && sent.prompt.every((message, index) => message === prompt[index]);
      if (!isExtended) [sent, json] = [nothing, []];
      next = { prompt, quirks: quirks.size, count: converted.length };
      return converted.slice(sent.count);
    },
    add(messages) {
      for (const message of messages)
        json.push(Buffer.from((json.length > 0 ? "," : "") + JSON.stringify(message)));
      sent = next;
    },
    bodyWith: (fields) =>
      Buffer.concat([Buffer.from(`${fields.slice(0, -1)},"messages":[`), ...json, Buffer.from("]}")]),
  };
}
