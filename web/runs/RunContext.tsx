import { createContext, useContext } from "react";
import type { Run } from "../../src/protocol/api/run.ts";
import type { RunEvent } from "../../src/protocol/run/events.ts";
import type { RunState } from "../../src/protocol/run/state.ts";
import type { Write } from "../../src/protocol/run/writes.ts";

/** The run on the page. It changes with every batch of events, and never with streaming text. */
export interface OpenRun {
  state: RunState;
  run: Run;
  /** The latest events, and all of them once `isWhole`. */
  events: readonly RunEvent[];
  /** False for a moment after a long run opens, while its earlier events load. */
  isWhole: boolean;
  openContinue(): void;
}

export const RunContext = createContext<OpenRun | undefined>(undefined);

export function useRun(): OpenRun {
  const open = useContext(RunContext);
  if (!open) throw new Error("useRun needs a RunPage above it.");
  return open;
}

/** The reply that the model is writing, or a check's output so far. It changes often, so it has a context of its own. */
export const StreamingTextContext = createContext("");

/** Opens the dialog that rewinds to a write, unless the run is publishing. Every edit on the page reads it, so it seldom changes. */
export const RewindContext = createContext<((write: Write) => void) | undefined>(undefined);
