import { inspect } from "node:util";
import { CommanderError } from "commander";
import { Problem } from "../protocol/problem.ts";
import { EXIT, exitCodeOfProblem } from "./exit-codes.ts";
import { program } from "./program.ts";
import { openTerminal } from "./terminal/terminal.ts";

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// The log may go to a file on a full disk. Its lines are lost then, and the server must not be.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.usage);
  const isProblem = error instanceof Problem;
  openTerminal(process).say(`ridealong: ${isProblem ? error.message : inspect(error)}`);
  process.exit(isProblem ? exitCodeOfProblem(error) : EXIT.failed);
}
