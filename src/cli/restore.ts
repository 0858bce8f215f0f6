import { resolve } from "node:path";
import { Command } from "commander";
import { dataDirOf } from "../config.ts";
import { assertOnSqlite } from "./backup.ts";
import { DATA_DIR_OPTION } from "./serve.ts";

export const restoreCommand = new Command("restore")
  .description("make a data folder from a backup")
  .argument("<file>", "a file from `ridealong backup`")
  .option(...DATA_DIR_OPTION)
  .addHelpText("after", "\nExamples:\n  $ ridealong restore backup.db --data-dir /var/lib/ridealong")
  .action(restoreBackup);

async function restoreBackup(file: string, flags: { dataDir?: string }): Promise<void> {
  assertOnSqlite(
    'Restore a dump into an empty database with pg_restore:\n\n  pg_restore --no-owner --single-transaction --dbname="$RIDEALONG_DATABASE_URL" ridealong.dump',
  );
  const dataDir = dataDirOf(flags.dataDir, process.env);
  const { restore } = await import("../store/backup-restore.ts");
  restore(resolve(file), dataDir, { secretKey: process.env.RIDEALONG_SECRET_KEY || undefined });
  console.log(`Restored into ${dataDir}, and verified. Runs that were live go on when the server starts.`);
}
