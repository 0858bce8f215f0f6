import { Problem } from "../protocol/problem.ts";
import { isSameCall } from "../protocol/run/changes.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { CallRef } from "../protocol/run/writes.ts";
import { assertContentsKept } from "../runs/contents.ts";
import { readSealed } from "../runs/event-rows.ts";
import { secretsOf } from "../runs/masking.ts";
import type { Reader } from "../store/store.ts";
import { giveWay } from "../threads/give-way.ts";
import { type Call, callsOf, type OutsideCall, type Utterance } from "./conversation.ts";
import { compute } from "./jobs.ts";
import { say } from "./messages.ts";
import { TOOLS } from "./tools/registry.ts";

const NEAR = 20;

/** The only window on the sealed conversation: one call and its result as JSON, and never the model's reasoning. */
export async function readCall(reader: Reader, state: RunState, ref: CallRef): Promise<Buffer<ArrayBuffer>> {
  assertContentsKept(state);
  const call = await (state.created.profile.agent ? outsideCall : builtinCall)(reader, state.id, ref);
  if (!call) throw new Problem("not_found", say("call.not_found"));
  await giveWay(call.arguments.length);
  const tool = { name: call.name, isOwn: TOOLS.some(({ name }) => name === call.name) };
  return compute("maskedCall", tool, call.arguments, call.text, await secretsOf(reader, state));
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
