import { Argument, Command, InvalidArgumentError } from "commander";
import { type ClientFlags, openCli } from "../src/cli/command.ts";
import { EXIT, exitCodeOfProblem } from "../src/cli/exit-codes.ts";
import { openTerminal } from "../src/cli/terminal/terminal.ts";
import { Problem } from "../src/protocol/problem.ts";
import { DEFAULT_MAX_COST_USD, evaluate, type Options } from "./evaluate.ts";
import { sayToOperator } from "./messages.ts";
import { linesOf } from "./report.ts";
import { TASKS } from "./tasks.ts";

const CLEAN_UP_MS = 20_000;

const command = new Command("npm run eval --")
  .description(
    "Runs small tasks with hidden tests on your server, each without a review comment and with one.",
  )
  .addArgument(
    new Argument("[tasks...]", "which to run (default: all)").choices(TASKS.map(({ name }) => name)),
  )
  .option("--profile <name>", "the agent and the model, by a profile's name or id")
  .option("--max-cost <dollars>", `stop when this is spent (default: ${DEFAULT_MAX_COST_USD})`, parseDollars)
  .option("--keep", "leave the runs on the server, to read afterwards")
  .option("--json", "print the report as JSON; `npm run --silent` keeps npm's own lines out of it")
  .option("--data-dir <folder>", "use the local server that has this data folder")
  .parse();

function parseDollars(given: string): number {
  if (Number(given) > 0 && Number(given) <= 100_000) return Number(given);
  throw new InvalidArgumentError(sayToOperator("eval.bad_cost").text);
}

const flags = command.opts<Options & ClientFlags>();
const tasks = TASKS.filter(({ name }) => command.args.length === 0 || command.args.includes(name));
const terminal = openTerminal(process);

// Under npm one Ctrl-C arrives twice, so a second cannot mean "at once". A deadline does that.
const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interruption.abort());
interruption.signal.addEventListener("abort", () => {
  terminal.say("Stopping.");
  setTimeout(() => {
    terminal.warn(sayToOperator("eval.gave_up"));
    process.exit(EXIT.interrupted);
  }, CLEAN_UP_MS).unref();
});
// A terminal that has closed must not end the cleaning up.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  const report = await evaluate(openCli(flags, terminal), tasks, flags, interruption.signal);
  if (flags.json) terminal.printJson(report);
  else terminal.print(...linesOf(report));
  if (report.stopped) throw new Problem("conflict", report.stopped);
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  terminal.say(`eval: ${error.message}`);
  process.exitCode = interruption.signal.aborted ? EXIT.interrupted : exitCodeOfProblem(error);
}
