import assert from "node:assert/strict";
import { join } from "node:path";
import { startProcess } from "../rig/processes.ts";
import { type Peer, writeJson } from "./peer.ts";

const FLAGS = "--offline --no-extensions --no-skills --provider bench --model bench --mode json".split(" ");
const OFFLINE = { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" };

/** A command line with no database: one process a run. */
export const pi: Peer = {
  release: {
    package: "@earendil-works/pi-coding-agent",
    version: "1.10.0",
    bin: "dist/bundle/cli.js",
    megabytes: 171,
  },
  node: 22,
  tools: {
    read: (path) => ["read", { path }],
    edit: (path, oldText, newText) => ["edit", { path, edits: [{ oldText, newText }] }],
    write: (path, content) => ["write", { path, content }],
  },
  async start({ program, home, modelUrl, env, pids }) {
    const models = [{ id: "bench", contextWindow: 1_000_000, maxTokens: 8_192 }];
    writeJson(join(home, ".pi/agent/models.json"), {
      providers: { bench: { api: "openai-completions", baseUrl: modelUrl, apiKey: "none", models } },
    });
    writeJson(join(home, ".pi/agent/settings.json"), {
      enableAnalytics: false,
      enableInstallTelemetry: false,
    });
    return async (task, cwd) => {
      const run = startProcess("node", [program, ...FLAGS, "-p", task], { cwd, env: { ...env, ...OFFLINE } });
      pids.push(run.pid);
      assert.equal(await run.exited, 0, "pi failed.");
    };
  },
};
