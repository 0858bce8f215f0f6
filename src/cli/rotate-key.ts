import { readConfig } from "../config.ts";
import { assertSqliteLoads } from "../doctor/sqlite-binary.ts";
import { keyFileIn } from "../store/key-file.ts";
import { localCommand } from "./command.ts";
import { openTerminal } from "./terminal/terminal.ts";

const HELP = `
Stop every server and worker first. A key in the data folder is replaced there.
If yours is in RIDEALONG_SECRET_KEY, give the new one in RIDEALONG_NEW_SECRET_KEY.
If the command is interrupted, run it again.`;

export const rotateKeyCommand = localCommand(
  "rotate-key",
  "encrypt everything anew, with another secret key",
  ["rotate-key --data-dir /var/lib/ridealong"],
)
  .addHelpText("after", HELP)
  .action(rotate);

async function rotate(flags: { dataDir?: string }): Promise<void> {
  const terminal = openTerminal(process);
  const config = readConfig(flags, process.env);
  if (!config.databaseUrl) {
    await assertSqliteLoads();
    (await import("../store/sqlite/file.ts")).assertHasDatabase(config.dataDir);
  }
  const { rotateKey } = await import("../store/rotate-key.ts");
  const { count, oldKeyFile } = await rotateKey(config, config.newSecretKey);

  terminal.print(
    count === undefined ? "The data already has the new key." : `Encrypted ${count} values with the new key.`,
    config.secretKey
      ? "Set RIDEALONG_SECRET_KEY to it for every server and worker, and start them."
      : `It is in ${keyFileIn(config.dataDir)}. Keep a copy somewhere else, and start the server.`,
    "Everyone signs in again. API tokens go on working.",
    `Earlier backups still need the old key${oldKeyFile ? `, which is now in ${oldKeyFile}` : ""}. Make a new backup, and discard that key with the last old one.`,
  );
}
