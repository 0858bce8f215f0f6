import type { OidcClient } from "../accounts/oidc-client.ts";
import type { Metrics } from "../metrics/types.ts";
import type { WorkerContext } from "../worker/context.ts";

export interface ApiContext extends WorkerContext {
  dataDir: string;
  pageDir: string;
  env: NodeJS.ProcessEnv;
  /** Each stands for the first admin. */
  adminTokens: readonly string[];
  metrics: Metrics;
  metricsToken?: string;
  oidc?: OidcClient;
  proxies: number;
}
