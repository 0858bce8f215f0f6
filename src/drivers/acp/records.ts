import { isSameCall } from "../../protocol/run/changes.ts";
import { isAbandoned, type RunState } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import { readSealed } from "../../runs/event-rows.ts";
import type { Entry } from "../../runs/log.ts";
import type { Reader } from "../../store/store.ts";
import type { Call, OutsideCall, Utterance } from "../conversation.ts";
import { type About, resultEntry } from "../tools/call.ts";
import type { ToolResult } from "../tools/tool.ts";

// An outside agent's conversation is its own, in its home. These are what is sealed beside its run's events.

/** All that an agent which was stopped is resumed from. */
export interface Stop {
  role: "stop";
  sessionId?: string;
  /** The hash of the blob that holds its home. */
  home?: string;
  /** What it has yet to be told. */
  news: string[];
  /** The call whose changes wait for a person. */
  held?: CallRef;
  /** The guides that it has had, by path. */
  guides: string[];
}

type Sealed = Stop | OutsideCall | Utterance;

export interface Past {
  stop?: Stop;
  /** The run went on after the stop, and then crashed or was rewound, so the agent does not remember all of it. */
  hasGap: boolean;
  /** What it was to be told when it stopped, and what came of a held write or of finishing since. */
  unheard: string[];
  /** Set until what a person decided about it has been carried out. */
  held?: CallRef;
}

/** The nearest stop that is not later than where the run is. */
export async function pastOf(reader: Reader, state: RunState): Promise<Past> {
  const seq = state.stops.findLast((each) => !isAbandoned(state, each)) ?? 0;
  const hasGap = state.lastStart > seq || state.rewinds.some((rewind) => rewind.seq > seq);
  const since = (await readSealed<Sealed>(reader, state.id, { from: seq || state.conversationStart }))
    .filter((each) => !isAbandoned(state, each.seq))
    .map(({ sealed }) => sealed);
  const stop = since.find((sealed) => sealed.role === "stop");
  const told = since.flatMap((sealed) =>
    sealed.role === "user" || (sealed.role === "call" && isSameCall(stop?.held, sealed.ref))
      ? sealed.text
      : [],
  );
  const held = state.head === seq ? stop?.held : undefined;
  return { stop, hasGap, unheard: [...(stop?.news ?? []), ...told], held };
}

export function callEntry(call: Omit<Call, "type" | "id">, result: ToolResult, about?: About): Entry {
  const { ref, name, arguments: args } = call;
  const sealed: OutsideCall = { role: "call", ref, name, arguments: args, text: result.text };
  return { ...resultEntry(call, result, about), sealed };
}
