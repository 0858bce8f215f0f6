import type { Logger } from "pino";
import type { Model, ModelConfig } from "../models/model.ts";
import type { RunLog } from "../runs/log.ts";
import type { Store } from "../store/store.ts";
import type { Wakeups } from "../store/wakeups.ts";
import type { RepositoryCaches } from "../workspace/cache.ts";

export interface WorkerContext {
  store: Store;
  log: RunLog;
  wakeups: Wakeups;
  caches: RepositoryCaches;
  logger: Logger;
  connectModel(config: ModelConfig): Model;
  publishing: {
    publicUrl: string;
    branchPrefix: string;
    identity: { name: string; email: string };
  };
}
