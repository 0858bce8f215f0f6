import type { TestProject } from "vitest/node";
import { startCluster } from "./postgres.ts";

declare module "vitest" {
  interface ProvidedContext {
    clusterUrl?: string;
  }
}

/** One PostgreSQL for the whole run. */
export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const cluster = await startCluster({ fsync: false });
  project.provide("clusterUrl", cluster.url);
  return cluster.stop;
}
