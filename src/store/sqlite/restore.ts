import { existsSync, mkdirSync } from "node:fs";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { folderKey, keyFileIn, writeKey } from "../key-file.ts";
import { sayToOperator } from "../messages.ts";
import { assertNotNewer } from "../migrate.ts";
import { copyDatabase, isKeyOf, KEY_ROW } from "./backup.ts";
import { databaseIn, formatOf, metaOf, openUntouched, using } from "./file.ts";

/** Makes a data folder from a backup. It never replaces a database or a key, and it checks the key first. */
export function restore(file: string, dataDir: string, { secretKey }: { secretKey?: string }): void {
  const database = databaseIn(dataDir);
  const inTheWay = [database, `${database}-wal`].find(existsSync);
  if (inTheWay) {
    throw new Problem("conflict", sayToOperator("restore.in_the_way", { path: inTheWay }));
  }
  try {
    const keyAtHand = secretKey ?? folderKey(dataDir, { create: false });
    const key = checkedKey(file, dataDir, keyAtHand);
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!keyAtHand) writeKey(keyFileIn(dataDir), key);
    copyDatabase(file, database, { isRestore: true });
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(
      "invalid",
      sayToOperator("restore.failed", { file, detail: messageOf(error), dataDir }),
      { cause: error },
    );
  }
}

/** The key that the server would start with, which must be the one that opens the backup. */
function checkedKey(file: string, dataDir: string, keyAtHand: string | undefined): string {
  return using(openUntouched(file), (backup) => {
    const format = formatOf(backup);
    if (format === 0) throw new Error("it holds no Ridealong data");
    assertNotNewer(format);
    const key = keyAtHand ?? metaOf(backup, KEY_ROW);
    if (key && isKeyOf(backup, key)) return key;
    throw new Problem(
      "invalid",
      sayToOperator(key ? "restore.wrong_key" : "restore.no_key", { keyFile: keyFileIn(dataDir) }),
    );
  });
}
