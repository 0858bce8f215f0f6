import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, totalmem } from "node:os";
import { resolve } from "node:path";
import { Argument, Command } from "commander";
import { messageOf } from "../src/protocol/problem.ts";
import { type Row, tableOf } from "./report.ts";
import { type Bench, type Options, withBench } from "./rig/bench.ts";

/** A scenario is a file in this folder that exports `measure`, and a name in this list. */
const SCENARIOS = [
  "steps",
  "twenty",
  "crowd",
  "waiting",
  "run-search",
  "first-request",
  "search",
  "commands",
  "outside-agent",
  "server-start",
  "growth",
  "postgres",
  "comments",
  "stalls",
  "page-load",
  "page-live",
];

const command = new Command("npm run bench --")
  .addArgument(new Argument("[scenarios...]", "what to measure (default: all)").choices(SCENARIOS))
  .option("--cpu-prof <folder>", "run each server and worker under the profiler, and keep the profiles there")
  .option("--main <file>", "the build to measure", "bin/ridealong.js")
  .option("--no-peers", "do not install and time pi and opencode")
  .parse();

// Not the system's temporary folder, which may be memory and would make syncing free.
mkdirSync("node_modules/.cache", { recursive: true });
const root = mkdtempSync(resolve("node_modules/.cache/bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));

const machine = `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)} at the start`;
const rows: Row[] = [];
for (const name of command.args.length > 0 ? command.args : SCENARIOS) {
  const began = performance.now();
  try {
    const { measure }: { measure(bench: Bench): Promise<Row[]> } = await import(`./${name}.ts`);
    rows.push(...(await withBench(root, name, command.opts<Options>(), measure)));
  } catch (error) {
    console.error(error);
    rows.push({
      measure: `The scenario \`${name}\``,
      result: `**failed**: ${messageOf(error).slice(0, 200)}`,
    });
    process.exitCode = 1;
  }
  console.error(`${name} took ${Math.round((performance.now() - began) / 1000)} s`);
}
console.log(`\n${machine}\n\n${tableOf(rows)}`);
