import { resolve } from "node:path";
import { Command } from "commander";
import type { Message } from "../protocol/message.ts";
import { type Client, createClient } from "./client/client.ts";
import { type Target, targetOf } from "./client/target.ts";
import { openTerminal, type Terminal } from "./terminal/terminal.ts";

export interface ClientFlags {
  dataDir?: string;
  json?: boolean;
}

/** What every client of the API works with. */
export interface Cli {
  target: Target;
  client: Client;
  terminal: Terminal;
  /** A command line to suggest, which reaches the same server. */
  suggest(words: string): string;
}

export function command(name: string, description: string, examples: string[]): Command {
  return new Command(name)
    .description(description)
    .addHelpText("after", `\nExamples:\n${examples.map((line) => `  $ ridealong ${line}`).join("\n")}`);
}

export function clientCommand(name: string, description: string, examples: string[]): Command {
  return command(name, description, examples).option(
    "--data-dir <folder>",
    "use the local server that has this data folder",
  );
}

/** A command that works on the data itself, and so runs on the server's machine. */
export function localCommand(name: string, description: string, examples: string[]): Command {
  return command(name, description, examples).option(
    "--data-dir <folder>",
    "where everything is stored (default: RIDEALONG_DATA_DIR, or your data folder)",
  );
}

/** For wrong arguments that commander cannot see by itself. */
export function refuseUsage(command: Command, { text }: Message): never {
  return command.error(`ridealong: ${text}`);
}

export function openCli({ dataDir }: ClientFlags, terminal: Terminal = openTerminal(process)): Cli {
  const target = targetOf(dataDir, process.env);
  return {
    target,
    client: createClient(target, terminal.say),
    terminal,
    suggest: (words) => commandLine(words, dataDir),
  };
}

/** Repeats `--data-dir`, without which the command would reach another server. */
export function commandLine(words: string, dataDirFlag: string | undefined): string {
  return `ridealong ${words}${dataDirFlag ? ` --data-dir ${quoted(resolve(dataDirFlag))}` : ""}`;
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
