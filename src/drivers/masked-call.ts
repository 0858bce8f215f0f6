import { valuesInJson } from "../guard/secrets.ts";
import type { CallDetails } from "../protocol/api/run.ts";
import { parseJson } from "../protocol/json.ts";
import { type KnownSecrets, maskFields, maskText } from "../runs/masking.ts";

/** A call as people may see it, in the bytes of JSON. Its arguments are as the model wrote them, unless there is something to mask. */
export function maskedCall(
  tool: { name: string; isOwn: boolean },
  raw: string,
  result: string | undefined,
  known: KnownSecrets,
): Buffer<ArrayBuffer> {
  const secrets = [...known, ...valuesInJson(raw)];
  // A connector's tool may call any field a path or a name, so its arguments are masked throughout.
  const parsed = tool.isOwn ? parseJson(raw) : undefined;
  const masked = parsed === undefined ? maskText(raw, secrets) : JSON.stringify(maskFields(parsed, secrets));
  const details: CallDetails = {
    tool: tool.name,
    arguments: masked === JSON.stringify(parsed) ? raw : masked,
    result: result && maskText(result, secrets),
  };
  return Buffer.from(JSON.stringify(details));
}
