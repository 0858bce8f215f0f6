import type { Logger } from "pino";
import type { Model, ModelConfig } from "../models/model.ts";
import type { Environment } from "../projects/providers.ts";
import type { RunLog } from "../runs/log.ts";
import type { Store } from "../store/store.ts";
import type { Wakeups } from "../store/wakeups.ts";
import type { RepositoryCaches } from "../workspace/cache.ts";

export interface ApiContext {
  store: Store;
  log: RunLog;
  wakeups: Wakeups;
  caches: RepositoryCaches;
  logger: Logger;
  connectModel(config: ModelConfig): Model;
  publicUrl: string;
  branchPrefix: string;
  dataDir: string;
  pageDir: string;
  env: Environment;
  /** Each stands for the first admin. */
  adminTokens: readonly string[];
}
