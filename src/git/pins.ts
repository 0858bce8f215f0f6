import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";

/**
 * A pinned commit has one loose ref, written directly: that takes no process, and no lock that a fetch could
 * meet. Who holds it is kept apart, in files named PIN@COMMIT, because every fetch reads every ref and
 * thousands of waiting runs may hold the same few commits.
 */
interface Pins {
  add(pin: string, commit: string): Promise<void>;
  /** Removes every pin that starts with `prefix`. */
  remove(prefix: string): Promise<void>;
  holds(commit: string): boolean;
}

export function createPins(gitDir: string): Pins {
  const [refs, holders] = [join(gitDir, "refs/pins"), join(gitDir, "pin-holders")];
  const inTurn = pLimit(1);

  return {
    holds: (commit) => existsSync(join(refs, commit)),
    add: (pin, commit) =>
      inTurn(async () => {
        // The draft also marks the repository's folder as used just now.
        const draft = join(gitDir, `pin-${randomUUID()}`);
        await Promise.all([refs, holders].map((folder) => mkdir(folder, { recursive: true })));
        await Promise.all([
          writeFile(join(holders, `${safeName(pin)}@${commit}`), ""),
          writeFile(draft, `${commit}\n`),
        ]);
        await rename(draft, join(refs, commit));
      }),
    remove: (prefix) =>
      inTurn(async () => {
        if (!existsSync(holders)) return;
        const start = safeName(prefix);
        const names = new Set(await readdir(holders));
        for (const name of [...names].filter((each) => each.startsWith(start))) {
          const commit = name.slice(name.indexOf("@") + 1);
          names.delete(name);
          if (![...names].some((other) => other.endsWith(commit)))
            await rm(join(refs, commit), { force: true });
          await rm(join(holders, name), { force: true });
        }
      }),
  };
}

/** Valid as one part of a ref or a path, whatever the text. Prefixes stay prefixes. */
export function safeName(text: string): string {
  if (text === "") throw new Error("A pin or a project needs a name.");
  return text.replace(/[^\w-]/gu, (char) => `%${Buffer.from(char).toString("hex")}`);
}
