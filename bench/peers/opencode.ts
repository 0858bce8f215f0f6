import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { startProcess } from "../rig/processes.ts";
import { type Peer, writeJson } from "./peer.ts";

const VERSION = "1.19.5";
const DISABLED = "AUTOUPDATE CLAUDE_CODE DEFAULT_PLUGINS EXTERNAL_SKILLS LSP_DOWNLOAD MODELS_FETCH".split(
  " ",
);

/** A server with a database, as Ridealong is. Its snapshots stay on, as they are by default. */
export const opencode: Peer = {
  release: {
    package: `opencode-linux-${process.arch}`,
    version: VERSION,
    bin: "bin/opencode",
    megabytes: 205,
  },
  tools: {
    read: (filePath) => ["read", { filePath }],
    edit: (filePath, oldString, newString) => ["edit", { filePath, oldString, newString }],
    write: (filePath, content) => ["write", { filePath, content }],
  },
  async start({ program, home, modelUrl, env, pids }) {
    configure(join(home, ".config/opencode"), modelUrl);
    const switches = Object.fromEntries(DISABLED.map((name) => [`OPENCODE_DISABLE_${name}`, "1"]));
    const server = startProcess(program, ["serve", "--hostname", "127.0.0.1", "--port", "0"], {
      cwd: home,
      env: { ...env, ...switches, OPENCODE_PURE: "1" },
    });
    pids.push(server.pid);
    const url = await server.printed(/http:\/\/[\d.:]+/);

    return async (text, directory) => {
      const post = async (path: string, body: object): Promise<{ id: string }> => {
        const response = await fetch(`${url}${path}?${new URLSearchParams({ directory })}`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify(body),
        });
        assert(response.ok, `opencode answered ${path} with ${response.status}.`);
        return (await response.json()) as { id: string };
      };
      // With a title, it does not ask the model for one.
      const { id } = await post("/session", { title: "Bench" });
      await post(`/session/${id}/message`, { parts: [{ type: "text", text }] });
    };
  },
};

function configure(folder: string, baseURL: string): void {
  const models = { bench: { tool_call: true, limit: { context: 1_000_000, output: 8_192 } } };
  writeJson(join(folder, "opencode.json"), {
    provider: { bench: { npm: "@ai-sdk/openai-compatible", options: { baseURL, apiKey: "none" }, models } },
    enabled_providers: ["bench"],
    model: "bench/bench",
    small_model: "bench/bench",
    permission: "allow",
    autoupdate: false,
    share: "disabled",
    lsp: false,
    formatter: false,
    plugin: [],
    experimental: { openTelemetry: false },
  });
  // Unless its plugin package looks installed, it tries to install it.
  const manifest = { dependencies: { "@opencode-ai/plugin": VERSION } };
  writeJson(join(folder, "package.json"), manifest);
  writeJson(join(folder, "package-lock.json"), { lockfileVersion: 3, packages: { "": manifest } });
  mkdirSync(join(folder, "node_modules"));
}
