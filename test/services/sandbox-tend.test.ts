import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { viewSystem } from "../../src/checkout/system-view.ts";
import { standBy } from "../../src/checkout/tend.ts";
import { tempDir } from "../support/git.ts";
import { requireBubblewrap } from "../support/sandbox.ts";

it("runs script after script in one namespace, whatever each reads, prints or fails at, until one is aborted", async () => {
  const dir = tempDir();
  mkdirSync(join(dir, "repository"));
  const system = viewSystem(process.env.PATH ?? "", tempDir());
  const { tend, close } = standBy({ program: requireBubblewrap(), system }, dir);
  onTestFinished(close);
  const stop = new AbortController();
  const { signal } = stop;
  const input = Buffer.alloc(3 * 2 ** 20, "0 5\n\0è");

  const [echoed, unread] = await Promise.all([
    tend("cat", { input, signal }),
    tend(": è", { input, signal }),
  ]);
  expect([echoed.equals(input), unread.length]).toEqual([true, 0]);
  await expect(tend("cd /; echo half; echo broken >&2; false; echo on", { signal })).rejects.toThrow(
    /^broken$/,
  );
  expect(String(await tend("pwd", { signal }))).toBe("/folder/repository\n");

  setTimeout(() => stop.abort(new Error("Stopped.")), 50);
  await expect(tend("sleep 600", { signal })).rejects.toThrow("Stopped.");
});
