import type { Kysely } from "kysely";
import type { Dialect } from "../../store.ts";
import type { Vault } from "../../vault.ts";
import { narrowAccess } from "./access.ts";
import { addAgents } from "./agents.ts";
import { convertEvents } from "./events.ts";
import { separateProtections } from "./protections.ts";
import { addRunList } from "./run-list.ts";
import { addSandboxSettings } from "./sandbox.ts";
import { addSeen } from "./seen.ts";
import { addUsage } from "./usage.ts";

export async function up(db: Kysely<unknown>, dialect: Dialect, unlock: () => Promise<Vault>): Promise<void> {
  await convertEvents(db);
  await separateProtections(db);
  await addSandboxSettings(db);
  await addAgents(db, dialect);
  await addSeen(db);
  await addRunList(db, dialect);
  await addUsage(db, dialect);
  await narrowAccess(db, dialect, unlock);
}
