import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { scripts } from "../../package.json";
import { tempDir } from "../support/git.ts";
import { npm } from "./npm.ts";

const saysItRan = (name: string) => `#!/usr/bin/env node\nconsole.log("ran ${name}", process.argv[2] ?? "");`;

// Our scripts, around programs that only say that they ran. install.test.ts installs and builds the real ones.
it("installs by itself for `npm start` and `npm test` in a fresh clone, and builds before it serves", async () => {
  const clone = tempDir();
  const files = {
    "package.json": JSON.stringify({ type: "module", scripts, devDependencies: { tools: "file:tools" } }),
    "tools/package.json": JSON.stringify({ name: "tools", bin: { vite: "vite.js", vitest: "vitest.js" } }),
    "tools/vite.js": saysItRan("vite"),
    "tools/vitest.js": saysItRan("vitest"),
    "scripts/prepare.js": "",
    "scripts/build-server.js": saysItRan("esbuild"),
    "bin/ridealong.js": saysItRan("ridealong"),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(clone, path)), { recursive: true });
    writeFileSync(join(clone, path), text);
  }
  const installer = "scripts/ensure-installed.js";
  cpSync(new URL(`../../${installer}`, import.meta.url), join(clone, installer));
  await npm(clone, "install", "--package-lock-only");
  const ranBy = async (script: string) => (await npm(clone, script)).match(/(?<=^ran ).*\S/gm);

  expect(await ranBy("start")).toEqual(["esbuild", "vite build", "ridealong serve"]);
  rmSync(join(clone, "node_modules"), { recursive: true });
  expect(await ranBy("test")).toEqual(["vitest run"]);
});

it("prints only the tarball's name for the manual's `npm pack`, since `npm install` is given all that it prints", async () => {
  const clone = tempDir();
  const manifest = { name: "ridealong", version: "1.0.0", scripts: { prepare: "true" } };
  writeFileSync(join(clone, "package.json"), JSON.stringify(manifest));
  const manual = readFileSync(new URL("../../docs/getting-started.md", import.meta.url), "utf8");
  const [, command = ""] = /"\$\(npm (pack[^)]*)\)"/.exec(manual) ?? [];

  expect(await npm(clone, ...command.split(" "))).toBe("ridealong-1.0.0.tgz\n");
});
