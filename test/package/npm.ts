import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { version as sqliteVersion } from "better-sqlite3/package.json";
import { bundleDependencies } from "../../package.json";
import { git, tempDir } from "../support/git.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TIMEOUT_MS = 540_000;

/** A repository at this checkout's last commit. Nothing uncommitted or built is in it. */
export function cloneOfHead(): string {
  const clone = join(tempDir(), "ridealong");
  git("/", "init", "--quiet", "--initial-branch=main", clone);
  // With this machine's settings, which may be what allows reading a checkout that another user owns.
  const files = execFileSync("git", ["archive", "HEAD"], { cwd: ROOT, maxBuffer: 1024 ** 3 });
  execFileSync("tar", ["-x"], { cwd: clone, input: files });
  git(clone, "add", "--all", "--force");
  git(
    clone,
    "-c",
    "user.name=Tester",
    "-c",
    "user.email=tester@example.com",
    "commit",
    "--quiet",
    "--message=HEAD",
  );
  return clone;
}

/** Packs HEAD, with the checkout's dependencies lent for the build. The install from git fetches its own. */
export async function packHead(): Promise<{ tarball: string; size: number; files: string[] }> {
  const clone = cloneOfHead();
  lendDependencies(clone);
  const [{ filename, size, files }] = JSON.parse(await npm(clone, "pack", "--json"));
  return { tarball: join(clone, filename), size, files: files.map(({ path }: { path: string }) => path) };
}

function lendDependencies(clone: string): void {
  mkdirSync(join(clone, "node_modules"));
  for (const name of readdirSync(join(ROOT, "node_modules"))) {
    const [from, to] = [join(ROOT, "node_modules", name), join(clone, "node_modules", name)];
    // The receipt must be newer than the lock file, and what is packed must be real files.
    if ([".package-lock.json", ...bundleDependencies].includes(name)) cpSync(from, to, { recursive: true });
    else symlinkSync(from, to);
  }
}

/** npm as a person's shell would start it, except that SQLite's download is the binary that is already here. */
export async function npm(cwd: string, ...args: string[]): Promise<string> {
  const inherited = /^(npm_(?!config_(registry|cache|userconfig|nodedir)$)|NODE_ENV$|VITEST|TEST$)/;
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
    PATH: process.env.PATH?.split(":")
      .filter((folder) => !/node_modules/.test(folder))
      .join(":"),
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_better_sqlite3_local_prebuilds: sqlitePrebuilds(),
  };
  return (await promisify(execFile)("npm", args, { cwd, env, timeout: TIMEOUT_MS })).stdout;
}

function sqlitePrebuilds(): string {
  const folder = tempDir();
  const { versions, platform, arch } = process;
  const name = `better-sqlite3-v${sqliteVersion}-node-v${versions.modules}-${platform}-${arch}.tar.gz`;
  execFileSync("tar", ["-czf", join(folder, name), "build/Release/better_sqlite3.node"], {
    cwd: join(ROOT, "node_modules/better-sqlite3"),
  });
  return folder;
}
