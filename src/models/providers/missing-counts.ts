import { isObject, parseObject } from "../../protocol/json.ts";

const MAY_BE_COUNTED = /"(message_(start|delta)|response\.(completed|incomplete|failed))"/;

/** Anthropic's and OpenAI's SDKs reject a reply that lacks a token count, which a gateway may leave out. */
export function withMissingCountsAsZero(data: string): string {
  const frame = MAY_BE_COUNTED.test(data) && parseObject(data);
  if (!frame) return data;
  const whole = frame.message ?? frame.response;
  if (isObject(whole)) addZeros(whole, ["input_tokens", "output_tokens"]);
  else addZeros(frame, ["output_tokens"]);
  return JSON.stringify(frame);
}

function addZeros(counted: { usage?: unknown }, names: string[]): void {
  const given = Object.entries(counted.usage ?? {}).filter(([, count]) => count !== null);
  counted.usage = Object.fromEntries([...names.map((name) => [name, 0]), ...given]);
}
