import type { Command } from "commander";
import { expect, it } from "vitest";
import { program } from "./program.ts";

function withPaths(command: Command, path: string): [string, Command][] {
  return [[path, command], ...command.commands.flatMap((sub) => withPaths(sub, `${path} ${sub.name()}`))];
}

function helpOf(command: Command): string {
  let help = "";
  const output = command.configureOutput();
  command
    .configureOutput({
      writeOut: (text) => {
        help += text;
      },
    })
    .outputHelp();
  command.configureOutput(output);
  return help;
}

it.each(withPaths(program, "ridealong"))(
  "`%s --help` has examples, with flags that exist",
  (path, command) => {
    const examples = helpOf(command).match(/(?<=^ {2}\$ ).*/gm) ?? [];
    expect(examples.filter((example) => example.includes(path))).not.toEqual([]);

    for (const call of examples.flatMap((example) => example.split(/ [|&]+ /))) {
      const [, called] =
        withPaths(program, "ridealong").findLast(([words]) => `${call} `.startsWith(`${words} `)) ?? [];
      const flags = call.match(/(?<= )--[\w-]+/g) ?? [];
      if (called) expect(called.options.map(({ long }) => long)).toEqual(expect.arrayContaining(flags));
    }
  },
);
