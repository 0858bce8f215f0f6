import { clip } from "../../protocol/clip.ts";
import type { CommandResult } from "../../protocol/run/commands.ts";
import { outputId } from "../../protocol/run/state.ts";
import type { SandboxFacts } from "../../review/work.ts";
import { NOTE_CHARS, showPath } from "../../workspace/output.ts";

const HOSTS_CHARS = 600;

export const TRIAL =
  "[The plan is not approved yet, so it ran offline, and any changes to your files were discarded.]";

export const NO_SHELL =
  "# Running code\nYou have no shell. All that you can run is the project's named checks, if it has any, so read closely.";

export function aboutShell(sandbox: SandboxFacts, isReviewed: boolean): string {
  return [
    "# Your shell",
    "Use run_command to reproduce a bug, run one test, add a dependency or run a generator. To read, search and edit, prefer the file tools.",
    `It runs in a Linux sandbox on your workspace, without the hidden files. The server's programs are there, ${aboutPackages(sandbox)}. Each command starts afresh with no input, and nothing that it started outlives it.`,
    "What it changes is reviewed like any write, and published, so keep scratch files in /tmp. Files that git ignores stay for later commands, but are not published, and checks do not see them. Its git has one throwaway commit: use read_history for the real ones.",
    aboutHosts(sandbox),
    isReviewed &&
      "Until your plan is approved, commands and checks run offline and their changes are discarded.",
  ]
    .filter(Boolean)
    .join("\n");
}

export function aboutPackages({ hasSetup }: SandboxFacts): string {
  return hasSetup
    ? "and the packages that the project's set-up installed"
    : "but no package of the project's is installed";
}

export function aboutHosts({ allowedHosts }: SandboxFacts): string {
  if (allowedHosts.length === 0) return "It can reach no host.";
  return `It can reach only these hosts: ${clip(allowedHosts.join(", "), HOSTS_CHARS)}.`;
}

/** `writes` says what became of its changes. The output gets the room that is left, and loses its start first. */
export function commandReport(result: CommandResult, writes: string, room: number): string {
  const { status, exitCode, isTrial, leftOut } = result;
  const head = exitCode === undefined ? `Command ${status.replaceAll("_", " ")}.` : `Exit code ${exitCode}.`;
  const more = leftOut.count - leftOut.paths.length;
  const notes = [
    status !== "not_run" && (isTrial ? TRIAL : exitCode === undefined && "[None of its changes were kept.]"),
    ...leftOut.paths.map(({ path, text }) => `Its change to ${showPath(path)} was left out. ${text}`),
    more > 0 && `So were ${more} more.`,
    writes,
  ]
    .filter(Boolean)
    .join("\n");
  const output = endOf(result, Math.max(room - notes.length, room / 2) - NOTE_CHARS);
  return [head, output, notes].filter(Boolean).join("\n");
}

function endOf({ output, whole }: CommandResult, chars: number): string {
  const text = output.trimEnd();
  if (!whole || (whole.linesCut === 0 && text.length <= chars)) return text;
  const end = text.slice(-Math.max(Math.floor(chars), 1)).toWellFormed();
  return `[This is only the end of ${whole.lines} lines. Page or search them with read_output, id ${outputId(whole.hash)}.]\n${end}`;
}
