import type { CallDetails } from "../protocol/api/run.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { CallRef } from "../protocol/run/writes.ts";
import { assertContentsKept } from "../runs/contents.ts";
import { readSealed } from "../runs/event-rows.ts";
import { type KnownSecrets, maskFields, maskText, secretsInJson, secretsOf } from "../runs/masking.ts";
import type { Reader } from "../store/store.ts";
import { type Call, callsOf, type Utterance } from "./conversation.ts";
import { say } from "./messages.ts";
import { parseJson } from "./tools/arguments.ts";
import { TOOLS } from "./tools/registry.ts";

/** The only window on the sealed conversation: one call and its result, and never the model's reasoning. */
export async function readCall(
  reader: Reader,
  state: RunState,
  { reply, index }: CallRef,
): Promise<CallDetails> {
  assertContentsKept(state);
  const [first, ...results] = await readSealed<Utterance>(reader, state.id, {
    from: reply,
    limit: index + 2,
  });
  const call =
    first?.seq === reply && first.sealed.role === "assistant" && callsOf(first.sealed.parts, reply)[index];
  if (!call) throw new Problem("not_found", say("call.not_found"));
  const result = results[index]?.sealed;
  const secrets = [...(await secretsOf(reader, state)), ...secretsInJson(call.arguments)];
  return {
    tool: call.name,
    arguments: maskArguments(call, secrets),
    result: result?.role === "result" ? maskText(result.text, secrets) : undefined,
  };
}

/** As the model wrote them, unless there is something to mask. */
function maskArguments({ name, arguments: raw }: Call, secrets: KnownSecrets): string {
  const parsed = parseJson(raw);
  // A connector's tool may call any field a path or a name, so its arguments are masked throughout.
  if (parsed === undefined || !TOOLS.some((tool) => tool.name === name)) return maskText(raw, secrets);
  const masked = JSON.stringify(maskFields(parsed, secrets));
  return masked === JSON.stringify(parsed) ? raw : masked;
}
