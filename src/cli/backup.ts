import { statSync } from "node:fs";
import { resolve } from "node:path";
import { dataDirOf } from "../config.ts";
import { assertSqliteLoads } from "../doctor/sqlite-binary.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { folderKey, keyFileIn } from "../store/key-file.ts";
import { commandLine, localCommand } from "./command.ts";
import { sayToOperator } from "./messages.ts";
import { openTerminal } from "./terminal/terminal.ts";

export const backupCommand = localCommand(
  "backup",
  "copy the database to one file, whether or not the server is running",
  ["backup /var/backups/ridealong"],
)
  .argument("<destination>", "a new file, or a folder in which to make one named after the time")
  .option("--with-key", "put the secret key in the file, so that it alone restores everything")
  .action(backup);

async function backup(destination: string, flags: { withKey?: boolean; dataDir?: string }): Promise<void> {
  const terminal = openTerminal(process);
  assertOnSqlite(sayToOperator("cli.use_pg_dump"));
  const dataDir = dataDirOf(flags.dataDir, process.env);
  const file = fileAt(destination);
  await assertSqliteLoads();
  const { backUp } = await import("../store/sqlite/backup.ts");
  backUp(dataDir, file, { secretKey: flags.withKey ? keyOf(dataDir) : undefined });

  terminal.print(
    `Backed up to ${file} (${(statSync(file).size / 1024 / 1024).toFixed(1)} MB), and verified.`,
  );
  const whereKeyIs = process.env.RIDEALONG_SECRET_KEY ? "RIDEALONG_SECRET_KEY" : keyFileIn(dataDir);
  terminal.print(
    flags.withKey
      ? "It holds the secret key, so whoever has the file can read every token and API key in it."
      : `It does not hold the secret key, and cannot be restored without it. Keep a copy of ${whereKeyIs} somewhere else, or use --with-key.`,
  );
}

function fileAt(destination: string): string {
  const isFolder = destination.endsWith("/") || isDirectory(destination);
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  return resolve(destination, isFolder ? `ridealong-${time}.db` : "");
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function keyOf(dataDir: string): string {
  const key = process.env.RIDEALONG_SECRET_KEY || folderKey(dataDir, { create: false });
  if (key) return key;
  throw new Problem("invalid", sayToOperator("cli.no_secret_key", { dataDir }));
}

export const restoreCommand = localCommand("restore", "make a data folder from a backup", [
  "restore backup.db --data-dir /var/lib/ridealong",
])
  .argument("<file>", "a file from `ridealong backup`")
  .action(restoreBackup);

async function restoreBackup(file: string, flags: { dataDir?: string }): Promise<void> {
  const terminal = openTerminal(process);
  assertOnSqlite(sayToOperator("cli.use_pg_restore"));
  const dataDir = dataDirOf(flags.dataDir, process.env);
  await assertSqliteLoads();
  const { restore } = await import("../store/sqlite/restore.ts");
  restore(resolve(file), dataDir, { secretKey: process.env.RIDEALONG_SECRET_KEY || undefined });
  terminal.print(
    `Restored into ${dataDir}, and verified. Runs that were live go on when the server starts; those with a connector are paused.`,
    "Every session, API token and sign-in link has ended, since some may have been revoked after the backup.",
    `People, roles and passwords are as they were then. Sign in, or run \`${commandLine("login-link", flags.dataDir)}\`, and check them.`,
  );
}

function assertOnSqlite(advice: Message): void {
  if (!process.env.RIDEALONG_DATABASE_URL) return;
  throw new Problem("invalid", sayToOperator("cli.on_postgres", { advice }));
}
