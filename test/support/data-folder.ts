import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../src/store/hash.ts";

/** The hashes of what a data folder cannot do without. SQLite's `-shm` file is left out: it is only an index. */
export function fingerprintOfData(dataDir: string): Record<string, string> {
  const names = ["ridealong.db", "ridealong.db-wal", "secret.key"].filter((name) =>
    existsSync(join(dataDir, name)),
  );
  return Object.fromEntries(names.map((name) => [name, sha256(readFileSync(join(dataDir, name)))]));
}

export function secretKeyIn(dataDir: string): string {
  return readFileSync(join(dataDir, "secret.key"), "utf8").trim();
}

export function permissionsOf(path: string): string {
  return (statSync(path).mode & 0o777).toString(8);
}
