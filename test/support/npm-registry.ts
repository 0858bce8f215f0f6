import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { opencode } from "../../src/agents/kinds/opencode.ts";
import { tempDir } from "./git.ts";
import { listenOnLoopback } from "./loopback.ts";

/**
 * A registry for the real npm, with one small package under opencode's name. The package's program and its install
 * script both leave `ranOnHost` behind.
 */
export async function startRegistry() {
  const { package: name, version, bin } = opencode.release ?? { package: "", version: "", bin: "" };
  const dir = tempDir();
  const ranOnHost = join(dir, "ran");
  const manifest = { name, version, scripts: { postinstall: `touch ${ranOnHost}` } };
  mkdirSync(join(dir, "package", bin, ".."), { recursive: true });
  writeFileSync(join(dir, "package/package.json"), JSON.stringify(manifest));
  writeFileSync(join(dir, "package", bin), `#!/bin/sh\ntouch ${ranOnHost}\n`, { mode: 0o755 });
  const tarball = execFileSync("tar", ["-cz", "-C", dir, "package"]);

  const state = { downloads: 0, isRefusing: false };
  let held = Promise.resolve();
  const { url } = await listenOnLoopback(async (request, response) => {
    if (state.isRefusing) return void response.writeHead(403).end();
    if (request.url === "/package.tgz") {
      state.downloads++;
      await held;
      return void response.end(tarball);
    }
    const versions = {
      [version]: { ...manifest, hasInstallScript: true, dist: { tarball: `${url}/package.tgz` } },
    };
    response.setHeader("content-type", "application/json").end(JSON.stringify({ name, versions }));
  });

  return Object.assign(state, {
    env: { npm_config_registry: url, HOME: dir },
    ranOnHost,
    /** Downloads wait until the function that this returns is called. */
    hold() {
      let release = () => {};
      held = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
  });
}
