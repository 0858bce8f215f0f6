import { Option } from "commander";
import type { ClientFlags } from "../command.ts";
import { printDocument, rawOption } from "../terminal/document.ts";
import { type Line, toned } from "../terminal/text.ts";
import { commandOnRun, openRun } from "./run-command.ts";

export const diffCommand = commandOnRun("diff", "print a run's changes so far, as a patch", [
  "runs diff 3f2a9c1e",
  "runs diff 3f2a --raw | git apply",
])
  .option("--branch", "the whole branch against its base, with earlier runs' work")
  .addOption(rawOption())
  .addOption(new Option("--json", "print the changed files and their writes").conflicts("raw"))
  .action(diff);

async function diff(id: string, flags: ClientFlags & { raw?: boolean; branch?: boolean }): Promise<void> {
  const { client, terminal, run } = await openRun(id, flags);
  const query = flags.branch ? "?scope=branch" : "";
  if (flags.json) return terminal.printJson(await client.get(`/runs/${run.id}/changes${query}`));

  const patch = await client.bytes(`/runs/${run.id}/patch${query}`);
  if (patch.length === 0)
    terminal.say(flags.branch ? "The branch changes no file." : "This run has changed no file.");
  else printDocument(terminal, patch, { raw: flags.raw, highlight });
}

function highlight(line: string): Line {
  if (/^(diff |(---|\+\+\+) ("?[ab]\/|\/dev\/null))/.test(line)) return toned("bold", line);
  if (line.startsWith("@@")) return toned("cyan", line);
  if (line.startsWith("+")) return toned("green", line);
  return line.startsWith("-") ? toned("red", line) : line;
}
