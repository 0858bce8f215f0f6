import { randomUUID } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ApiClient } from "./api-client.ts";
import { tempDir } from "./git.ts";
import { requireBubblewrap } from "./sandbox.ts";

/** Adds an agent whose processes, and all that they start, can be told from any others by a variable. */
export async function addAgent(api: ApiClient, agent: { kind: string; command: string; env?: object }) {
  requireBubblewrap();
  const mark = randomUUID();
  const { id } = await api.post("/agents", { name: mark, ...agent, env: { ...agent.env, TEST_MARK: mark } });
  const isMarked = (pid: string): boolean => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "latin1").includes(mark);
    } catch {
      return false;
    }
  };
  return {
    agentId: id as string,
    processes: () => readdirSync("/proc").filter((name) => /^\d+$/.test(name) && isMarked(name)),
  };
}

/**
 * Adds the agent of made-up-agent.js. `turn` is sent to it as source, so it can use only its two arguments:
 * the means that that file lists, and `given`.
 */
export function addMadeUpAgent(api: ApiClient, turn: (means, given) => unknown, given: object = {}) {
  // Where it stands, a sandbox would show it the whole of this repository, with the tests' keys.
  const command = join(tempDir(), "agent.mjs");
  copyFileSync(new URL("made-up-agent.js", import.meta.url), command);
  return addAgent(api, {
    kind: "custom",
    command,
    env: { TURN: String(turn), GIVEN: JSON.stringify(given) },
  });
}
