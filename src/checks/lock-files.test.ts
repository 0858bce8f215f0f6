import { expect, it } from "vitest";
import { createFiles } from "../workspace/files.ts";
import { lockFilesOf } from "./lock-files.ts";

const REPOSITORY = {
  "package.json": '{"scripts": {"postinstall": "node tools/patch.js", "start": "node app.js"}}',
  "tools/patch.js": "",
  "tools/setup.sh": '. "$(dirname "$0")/env.sh"\n"$ROOT"/deps/fetch.sh\necho "Now run app.js"',
  "tools/env.sh": "sh ../tools/setup.sh",
  "deps/fetch.sh": "",
  "release.sh": "",
  "app.js": "",
  Makefile: "run: app.js",
};

it.each([
  ["npm ci", []],
  ["make deps", ["Makefile"]],
  ["sh ./tools/setup.sh", ["deps/fetch.sh", "tools/env.sh", "tools/setup.sh"]],
])("%s depends on the scripts that it calls, and on no source file", async (command, scripts) => {
  const overlay = new Map(
    Object.entries(REPOSITORY).map(([path, text]) => [path, { bytes: Buffer.from(text), mode: "100644" }]),
  );
  const files = createFiles({ entries: new Map() }, { overlay });

  expect([...(await lockFilesOf(files, command)).keys()]).toEqual(
    [...scripts, "package.json", "tools/patch.js"].sort(),
  );
});
