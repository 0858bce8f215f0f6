import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInstalls } from "../../src/agents/installs.ts";
import { KINDS } from "../../src/agents/kinds/index.ts";

export const REAL_AGENTS = ["claude-code", "codex", "opencode"] as const;
export type RealAgent = (typeof REAL_AGENTS)[number];

/** It outlasts the tests, since the three come to a gigabyte. */
const installs = createInstalls(join(tmpdir(), "ridealong-test-agents"), process.env);

/** An agent's program, at its pinned version. The first call installs it as an admin's click does. */
export function installedAgent(kind: RealAgent): Promise<string> {
  const { title, release } = KINDS[kind];
  if (!release) throw new Error(`${title} has no release to install.`);
  return installs.install(title, release);
}

/** Vitest calls this before any test, so that no two processes install at once. */
export async function setup(): Promise<void> {
  await Promise.all(REAL_AGENTS.map(installedAgent));
}
