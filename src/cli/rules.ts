import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Rules } from "../protocol/api/rules.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { readInput } from "./arguments.ts";
import { type ClientFlags, clientCommand, openCli } from "./command.ts";
import { sayToOperator } from "./messages.ts";
import { findProject } from "./set-up/projects.ts";
import { printDocument, rawOption } from "./terminal/document.ts";
import { counted } from "./terminal/text.ts";

export const importCommand = clientCommand("import", "replace a project's rules with those in a YAML file", [
  "rules import rules.yaml",
  "rules export --project api | ridealong rules import --project web -",
])
  .argument("<file>", "the file; - reads standard input")
  .option("--project <name>", "the project, by name or id (default: this repository's, or the only one)")
  .option("--json", "print the API's reply")
  .action(importRules);

async function importRules(file: string, flags: ClientFlags & { project?: string }): Promise<void> {
  const { client, terminal } = openCli(flags);
  // Sent as bytes, so that the server can name a wrong encoding.
  const content = await read(file);
  const project = await findProject(client, flags.project);
  const query = new URLSearchParams({ file: file === "-" ? "stdin" : basename(file) });
  const reply = await client.put<Rules>(`/projects/${project.id}/rules/yaml?${query}`, {
    type: "application/yaml",
    content,
  });
  if (flags.json) return terminal.printJson(reply);
  terminal.say(`${project.name} now has ${counted(reply.rules.length, "rule")}.`);
  const off = Object.entries(reply.protections).flatMap(([name, { enabled }]) => (enabled ? [] : [name]));
  if (off.length > 0) terminal.say(`Protections that are off: ${off.join(", ")}.`);
}

async function read(file: string): Promise<Buffer> {
  try {
    return await (file === "-" ? readInput() : readFile(file));
  } catch (error) {
    throw new Problem("invalid", sayToOperator("rules.file_unreadable", { file, said: messageOf(error) }));
  }
}

export const exportCommand = clientCommand("export", "print a project's rules and protections as YAML", [
  "rules export > rules.yaml",
])
  .option("--project <name>", "the project, by name or id (default: this repository's, or the only one)")
  .addOption(rawOption())
  .action(async (flags: ClientFlags & { project?: string; raw?: boolean }) => {
    const { client, terminal } = openCli(flags);
    const project = await findProject(client, flags.project);
    printDocument(terminal, await client.bytes(`/projects/${project.id}/rules/yaml`), flags);
  });
