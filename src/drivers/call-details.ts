import type { CallDetails } from "../protocol/api/run.ts";
import { Problem } from "../protocol/problem.ts";
import { isSameCall } from "../protocol/run/changes.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { CallRef } from "../protocol/run/writes.ts";
import { assertContentsKept } from "../runs/contents.ts";
import { readSealed } from "../runs/event-rows.ts";
import { type KnownSecrets, maskFields, maskText, secretsInJson, secretsOf } from "../runs/masking.ts";
import type { Reader } from "../store/store.ts";
import { type Call, callsOf, type OutsideCall, type Utterance } from "./conversation.ts";
import { say } from "./messages.ts";
import { parseJson } from "./tools/arguments.ts";
import { TOOLS } from "./tools/registry.ts";

const NEAR = 20;

/** The only window on the sealed conversation: one call and its result, and never the model's reasoning. */
export async function readCall(reader: Reader, state: RunState, ref: CallRef): Promise<CallDetails> {
  assertContentsKept(state);
  const call = await (state.created.profile.agent ? outsideCall : builtinCall)(reader, state.id, ref);
  if (!call) throw new Problem("not_found", say("call.not_found"));
  const secrets = [...(await secretsOf(reader, state)), ...secretsInJson(call.arguments)];
  return {
    tool: call.name,
    arguments: maskArguments(call, secrets),
    result: call.text && maskText(call.text, secrets),
  };
}

type Made = Pick<Call, "name" | "arguments"> & { text?: string };

async function builtinCall(
  reader: Reader,
  runId: string,
  { reply, index }: CallRef,
): Promise<Made | undefined> {
  const [first, ...results] = await readSealed<Utterance>(reader, runId, { from: reply, limit: index + 2 });
  const call =
    first?.seq === reply && first.sealed.role === "assistant" && callsOf(first.sealed.parts, reply)[index];
  const result = results[index]?.sealed;
  return call ? { ...call, text: result?.role === "result" ? result.text : undefined } : undefined;
}

/** Its index is how far after its reply the log had got when it was made. */
async function outsideCall(reader: Reader, runId: string, ref: CallRef): Promise<Made | undefined> {
  const near = await readSealed<OutsideCall>(reader, runId, { from: ref.reply + ref.index, limit: NEAR });
  return near
    .map(({ sealed }) => sealed)
    .find((sealed) => sealed.role === "call" && isSameCall(sealed.ref, ref));
}

/** As the model wrote them, unless there is something to mask. */
function maskArguments({ name, arguments: raw }: Made, secrets: KnownSecrets): string {
  const parsed = parseJson(raw);
  // A connector's tool may call any field a path or a name, so its arguments are masked throughout.
  if (parsed === undefined || !TOOLS.some((tool) => tool.name === name)) return maskText(raw, secrets);
  const masked = JSON.stringify(maskFields(parsed, secrets));
  return masked === JSON.stringify(parsed) ? raw : masked;
}
