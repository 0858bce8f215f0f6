import { resolve } from "node:path";
import { dataDirOf } from "../config.ts";
import { assertSqliteLoads } from "../doctor/sqlite-binary.ts";
import { localCommand } from "./command.ts";
import { sayToOperator } from "./messages.ts";
import { assertOnSqlite } from "./sqlite-only.ts";
import { openTerminal } from "./terminal/terminal.ts";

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
    "People, roles and passwords are as they were then. Sign in, or run `ridealong login-link`, and check them.",
  );
}
