import type { RunState } from "../protocol/state.ts";
import type { Reader } from "../store/store.ts";
import type { RunLog } from "./log.ts";

/** The runs that this one continues, latest first. */
export async function earlierRuns(log: RunLog, reader: Reader, state: RunState): Promise<RunState[]> {
  const earlier: RunState[] = [];
  for (let id = state.created.parentRunId; id; id = earlier.at(-1)?.created.parentRunId) {
    earlier.push(await log.read(reader, id));
  }
  return earlier;
}
