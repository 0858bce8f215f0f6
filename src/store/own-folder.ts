import { spawnSync } from "node:child_process";
import { closeSync, constants, existsSync, mkdirSync, openSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { codeOf } from "../net/cause.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { sayToOperator } from "./messages.ts";

// Processes on PostgreSQL may be given one data folder, but caches and sandboxes have one owner each.

const OTHERS = "processes";
const LOCK = "process.lock";
/** macOS's flag for opening and locking in one step, which Node has no name for. */
const O_EXLOCK = 0x20;

interface OwnFolder {
  path: string;
  close(): void;
}

/** The data folder itself if it is free, or else the first free one of `processes/2`, `processes/3` and so on. */
export function takeOwnFolder(dataDir: string): OwnFolder {
  try {
    for (let number = isKeptForSqlite(dataDir) ? 2 : 1; ; number++) {
      const path = number === 1 ? dataDir : join(dataDir, OTHERS, String(number));
      mkdirSync(path, { recursive: true, mode: 0o700 });
      const file = lock(join(path, LOCK));
      if (file !== undefined) return { path, close: () => closeSync(file) };
    }
  } catch (error) {
    throw new Problem(
      "invalid",
      sayToOperator("data_folder.unusable", { dataDir, detail: messageOf(error) }),
      { cause: error },
    );
  }
}

/** Every folder that a process may have taken. */
export function ownFoldersIn(dataDir: string): string[] {
  const others = join(dataDir, OTHERS);
  return [dataDir, ...(existsSync(others) ? readdirSync(others) : []).map((name) => join(others, name))];
}

/** The folders that some process took once and none has now. Each is held for the caller until it asks for the next. */
export function* idleFolders(dataDir: string, ownDir: string): Generator<string> {
  for (const path of ownFoldersIn(dataDir)) {
    if (path === ownDir || isKeptForSqlite(path) || !existsSync(join(path, LOCK))) continue;
    const file = lock(join(path, LOCK));
    if (file === undefined) continue;
    try {
      yield path;
    } finally {
      closeSync(file);
    }
  }
}

/** A server on SQLite uses the data folder itself, under a lock of another kind. */
function isKeptForSqlite(folder: string): boolean {
  return existsSync(join(folder, "ridealong.db"));
}

/** The lock belongs to the open file, so it dies with this process. Undefined when another has it. */
function lock(path: string): number | undefined {
  const flags = constants.O_RDWR | constants.O_CREAT;
  if (process.platform === "darwin") {
    try {
      return openSync(path, flags | O_EXLOCK | constants.O_NONBLOCK, 0o600);
    } catch (error) {
      if (codeOf(error) === "EAGAIN") return undefined;
      throw error;
    }
  }

  // Node has no flock(2), so flock(1) locks the file for us, and exits.
  const file = openSync(path, flags, 0o600);
  const { status, stderr, error } = spawnSync("flock", ["-n", "3"], {
    stdio: ["ignore", "ignore", "pipe", file],
    env: { PATH: ["/usr/bin", "/bin", process.env.PATH].join(delimiter) },
    encoding: "utf8",
  });
  if (status === 0) return file;
  closeSync(file);
  if (status === 1 && !stderr) return undefined;
  throw new Error(`locking it needs flock, from util-linux (${error?.message ?? stderr.trim()})`);
}
