import { Option } from "commander";
import { sanitise } from "./sanitise.ts";
import type { Terminal } from "./terminal.ts";
import type { Line } from "./text.ts";

export function rawOption(): Option {
  return new Option("--raw", "print the exact bytes, even terminal escapes");
}

/** Prints what another program may read back, and says so if making it safe has changed it. */
export function printDocument(
  terminal: Terminal,
  bytes: Buffer,
  { raw, highlight }: { raw?: boolean; highlight?: (line: string) => Line },
): void {
  if (raw) {
    process.stdout.write(bytes);
    return;
  }
  const text = bytes.toString();
  if (terminal.isPiped || !highlight) terminal.print(text.replace(/\n$/, ""));
  else for (const line of text.split(/\r?\n/).slice(0, -1)) terminal.print(highlight(line));
  if (!bytes.equals(Buffer.from(sanitise(text)))) {
    terminal.say("Characters that are not safe to print were replaced. For the exact bytes, add --raw.");
  }
}
