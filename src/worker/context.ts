import type { Sandbox } from "../checks/sandbox.ts";
import type { Model, ModelConfig } from "../models/model.ts";
import type { RunsContext } from "../runs/context.ts";
import type { RepositoryCaches } from "../workspace/cache.ts";

export interface WorkerContext extends RunsContext {
  caches: RepositoryCaches;
  sandbox: Sandbox;
  connectModel(config: ModelConfig): Model;
  /** Aborts when the process is told to stop: finish what is in hand, and begin nothing. */
  draining: AbortSignal;
  branchPrefix: string;
  /** The author of every commit. */
  identity: { name: string; email: string };
}
