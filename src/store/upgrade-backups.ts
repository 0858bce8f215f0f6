import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

/** Going back later would lose too much to be worth a copy of everything, with what has been deleted since. */
const KEPT_MS = 30 * 86_400_000;
/** With the drafts that a killed upgrade leaves. */
const NAME = /^before-upgrade-from-format-(\d+)\.db(\.new(\..*)?)?$/;

export function upgradeBackupIn(dataDir: string, format: number): string {
  return join(dataDir, "backups", `before-upgrade-from-format-${format}.db`);
}

/** Keeps only the copy from before the latest upgrade, for 30 days. Any other file there is somebody's own. */
export function pruneUpgradeBackups(dataDir: string): void {
  const folder = join(dataDir, "backups");
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  const copies = readdirSync(folder).flatMap((name) => {
    const [, format, draft] = NAME.exec(name) ?? [];
    return format ? [{ path: join(folder, name), format: draft ? 0 : Number(format) }] : [];
  });
  const latest = Math.max(1, ...copies.map(({ format }) => format));
  for (const { path, format } of copies) {
    const madeAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (format < latest || madeAt < Date.now() - KEPT_MS) rmSync(path, { force: true });
  }
}
