import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

// A pin is a loose ref, written directly: that takes no process, and no lock that a fetch could meet.

const PINS = "refs/pins";

export async function writePin(gitDir: string, pin: string, commit: string): Promise<void> {
  const draft = join(gitDir, `pin-${randomUUID()}`);
  await mkdir(join(gitDir, PINS), { recursive: true });
  await writeFile(draft, `${commit}\n`);
  await rename(draft, join(gitDir, PINS, safeName(pin)));
}

export async function removePins(gitDir: string, prefix: string): Promise<void> {
  const folder = join(gitDir, PINS);
  if (!existsSync(folder)) return;
  const names = (await readdir(folder)).filter((name) => name.startsWith(safeName(prefix)));
  await Promise.all(names.map((name) => rm(join(folder, name), { force: true })));
}

/** Valid as one part of a ref or a path, whatever the text. Prefixes stay prefixes. */
export function safeName(text: string): string {
  if (text === "") throw new Error("A pin or a project needs a name.");
  return text.replace(/[^\w-]/gu, (char) => `%${Buffer.from(char).toString("hex")}`);
}
