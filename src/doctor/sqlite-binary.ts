import { createRequire } from "node:module";
import { dirname } from "node:path";
import { messageOf, Problem } from "../protocol/problem.ts";

/** SQLite's binary comes from an install script, which npm may skip, and fits one major version of Node. */
export async function assertSqliteLoads(): Promise<void> {
  const { default: Sqlite } = await import("better-sqlite3");
  try {
    new Sqlite(":memory:").close();
  } catch (cause) {
    const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    const fault = /Could not locate/.test(messageOf(cause))
      ? "is missing, as happens when npm skips install scripts"
      : `was not built for this machine and Node ${process.versions.node}`;
    // Unlike `npm rebuild`, this works wherever the package is, and whatever scripts npm allows.
    throw new Problem(
      "invalid",
      `SQLite's binary ${fault}. This downloads it, or else compiles it with g++, make and Python 3:\n\n  npm run install --prefix ${JSON.stringify(folder)}`,
      { cause },
    );
  }
}
