import type { AgentHost } from "../agents/program.ts";
import type { Model, ModelConfig } from "../models/model.ts";
import type { Work } from "../review/work.ts";
import type { RunsContext } from "../runs/context.ts";

export interface DriverContext extends RunsContext {
  agents: AgentHost;
  connectModel(config: ModelConfig, reread?: () => Promise<ModelConfig>): Model;
  /** Aborts when the process is told to stop: finish what is in hand, and begin nothing. */
  draining: AbortSignal;
}

/**
 * Advances a run until it waits for a person or is finishing, or the process drains. It reads what to do next from
 * the log, so it may be stopped at any point and called again, here or on another worker.
 */
export type Driver = (context: DriverContext, work: Work) => Promise<void>;

export function mayGoOn({ draining }: DriverContext, { claim, signal }: Work): boolean {
  if (claim.state.status !== "running" || claim.state.finish || draining.aborted) return false;
  signal.throwIfAborted();
  return true;
}
