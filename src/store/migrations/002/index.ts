import type { Kysely } from "kysely";
import type { Dialect } from "../../store.ts";
import type { Vault } from "../../vault.ts";
import { narrowAccess } from "./access.ts";
import { compressBlobs } from "./blobs.ts";
import { convertEvents } from "./events.ts";
import { addTables } from "./new-tables.ts";
import { separateProtections } from "./protections.ts";
import { addSandboxSettings } from "./sandbox.ts";
import { addUsage } from "./usage.ts";

export async function up(db: Kysely<unknown>, dialect: Dialect, unlock: () => Promise<Vault>): Promise<void> {
  await convertEvents(db);
  await separateProtections(db);
  await addSandboxSettings(db);
  await addTables(db, dialect);
  await addUsage(db, dialect);
  await narrowAccess(db, dialect, unlock);
  await compressBlobs(db, unlock);
}
