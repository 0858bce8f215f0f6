import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../test/support/git.ts";
import { custom } from "./kinds/custom.ts";
import { nodeFor } from "./node.ts";
import { locate } from "./program.ts";

const NODE = "#!/usr/bin/env node\n";

function machineWith(files: Record<string, string>) {
  const root = tempDir();
  const at = (path: string) => join(root, path);
  for (const [path, content] of Object.entries({ "server/data/secret.key": "key", ...files })) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content, { mode: 0o755 });
  }
  const host = { dataDir: at("server/data"), env: { PATH: at("bin") } };
  const find = (command: string, ...args: string[]) => locate(host, { kind: "custom", command, args });
  const shown = async (command: string, ...args: string[]) =>
    (await find(command, ...args)).visible
      .filter((path) => path.startsWith(root))
      .map((path) => path.slice(root.length + 1));
  return { at, find, shown };
}

it("shows a sandbox the package around a program, and nothing around the data folder", async () => {
  const { at, find, shown } = machineWith({
    "bin/native": "\x7fELF",
    "lib/node_modules/agent/cli": NODE,
    "work/node_modules/sdk/index.js": "",
    "work/notes.txt": "",
    "work/agent/package.json": "{}",
    "work/agent/src/main.mjs": "",
    "server/package.json": "{}",
    "server/agent.mjs": "",
    "venv/pyvenv.cfg": "",
    "venv/bin/activate": "",
  });
  symlinkSync(at("lib/node_modules/agent/cli"), at("bin/agent"));
  symlinkSync("/bin/sh", at("venv/bin/python"));

  expect((await find("agent", "acp")).command).toEqual([
    process.execPath,
    at("lib/node_modules/agent/cli"),
    "acp",
  ]);
  expect(await shown("agent")).toEqual(["lib/node_modules"]);
  expect(await shown("native", at("work/notes.txt"), at("work"))).toEqual(["bin/native", "work/notes.txt"]);
  expect(await shown("node", at("work/agent/src/main.mjs"))).toEqual(["work/agent", "work/node_modules"]);
  expect(await shown(at("server/agent.mjs"), at("server/data/secret.key"))).toEqual(["server/agent.mjs"]);
  expect(await shown(at("venv/bin/python"))).toEqual(["venv"]);
  await expect(find("agent --acp")).rejects.toThrow("with any arguments apart");
});

it("takes the first Node on PATH that is new enough, and otherwise says which is needed", async () => {
  const shim = (version: string) => `#!/bin/sh\necho ${version} /opt/node ${version}/bin/node\n`;
  const { at } = machineWith({
    "a/node": "#!/bin/sh\nexit 1\n",
    "b/node": shim("98.1.0"),
    "c/node": shim("100.0.0"),
  });
  const env = { PATH: ["a", "b", "c"].map(at).join(":") };

  expect(await nodeFor({ ...custom, node: 20 }, env)).toBe(process.execPath);
  expect(await nodeFor({ ...custom, node: 99 }, env)).toBe("/opt/node 100.0.0/bin/node");
  await expect(nodeFor({ ...custom, node: 101 }, env)).rejects.toThrow("needs Node 101 or newer");
});
