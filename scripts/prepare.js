// npm runs this whenever it packs this folder, as it does for `npm pack` and for an install from a git URL.
// It also runs it after `npm ci` and `npm install`, which need no build.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;

if (isThisFolder(env.npm_package_resolved)) build();
else if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === "true") undoGlobalLink();

function build() {
  rmSync("dist", { recursive: true, force: true });
  // These describe the command that is packing, and would mislead the `npm ci` that a build may need.
  const outer = /^npm_(package_resolved|config_(global|location|allow_scripts|dry_run|json))$/i;
  const { status } = spawnSync("npm run build", {
    shell: true,
    // Stdout is for the name of the package's file.
    stdio: ["ignore", process.stderr, process.stderr],
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !outer.test(name))),
  });
  process.exitCode = status ?? 1;
}

/**
 * For `npm install --global GIT_URL`, npm runs `npm install` in a temporary clone and lets it inherit `--global`.
 * That puts a link to the clone where the package should go, and the clone is then deleted. It also discards any
 * dependency already unpacked there, so package.json bundles one: npm then unpacks this package before the others.
 */
function undoGlobalLink() {
  const place = join(env.npm_config_global_prefix, "lib", "node_modules", env.npm_package_name);
  if (!isThisFolder(place)) return;
  unlinkSync(place);
  mkdirSync(place);
}

function isThisFolder(path) {
  return path !== undefined && existsSync(path) && realpathSync(path) === realpathSync(".");
}
