import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../src/protocol/problem.ts";
import type { Role } from "./fleet.ts";
import { createRandom } from "./random.ts";
import { type Figures, summarise, tableOf } from "./summary.ts";
import { type Database, runTrial } from "./trial.ts";
import { judge } from "./verdict.ts";

const DATABASES: Database[] = ["sqlite", "postgres"];
const TITLES = { sqlite: "SQLite", postgres: "PostgreSQL" };
const FULL = {
  kills: 200,
  workers: 2,
  slots: { sqlite: 4, postgres: 12 },
  outsideRuns: { sqlite: 1, postgres: 3 },
};
/** Each start of opencode takes a core for seconds, so there is time for it on one database only. */
const SHORT = {
  kills: 5,
  workers: 1,
  slots: { sqlite: 3, postgres: 6 },
  outsideRuns: { sqlite: 1, postgres: 0 },
};
const VIOLATIONS_SHOWN = 30;

const flags = new Command("npm run chaos --")
  .description("kills Ridealong again and again while it works, and checks that nothing is lost or doubled")
  .option("--seed <text>", "fixes every choice, though not the machine's timing", String(randomInt(1e6)))
  .option("--kills <number>", `on each database (default: ${FULL.kills})`, atLeast(SHORT.kills))
  .addOption(new Option("--database <name>", "only this one").choices(DATABASES))
  .option("--short", "a few faults, on both databases at once")
  .option("--no-outside", "only the built-in agent, and no opencode")
  .option("--minutes <number>", "fail if it takes longer (default: 8, and 1 for every 5 kills)", atLeast(1))
  .option("--keep", "keep the logs, data folders and histories")
  .parse()
  .opts<{
    seed: string;
    kills?: number;
    database?: Database;
    short?: true;
    outside: boolean;
    minutes?: number;
    keep?: true;
  }>();

const size = flags.short ? SHORT : FULL;
const kills = flags.kills ?? size.kills;
const minutes = flags.minutes ?? 8 + Math.floor(kills / 5);

const stop = new AbortController();
setTimeout(() => stop.abort(new Error(`It took more than ${minutes} min.`)), minutes * 60_000).unref();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.on(name, () => stop.abort(new Error("Interrupted.")));

// Under node_modules, the build finds its dependencies.
mkdirSync("node_modules/.cache", { recursive: true });
const dir = mkdtempSync(resolve("node_modules/.cache/chaos-"));
console.log(`Seed ${flags.seed}`);
try {
  execFileSync(process.execPath, ["scripts/build-server.js", join(dir, "build")], { stdio: "inherit" });
  writeFileSync(join(dir, "build/package.json"), '{"type":"module"}');

  const databases = flags.database ? [flags.database] : DATABASES;
  const results = flags.short ? await Promise.all(databases.map(tryOn)) : [];
  if (!flags.short) for (const database of databases) results.push(await tryOn(database));
  console.log(`\n${tableOf(results)}`);
  if (results.some(({ hasPassed }) => !hasPassed)) {
    console.log(`\nFailed with --seed ${flags.seed}. With --keep, the logs and histories stay.`);
    process.exitCode = 1;
  }
} finally {
  if (flags.keep) console.log(`\nKept ${dir}`);
  else rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
}

async function tryOn(database: Database): Promise<{ title: string; figures: Figures; hasPassed: boolean }> {
  const began = Date.now();
  const workers = Array.from({ length: size.workers }, (): Role => "worker");
  let figures: Figures = {};
  let violations: string[];
  try {
    stop.signal.throwIfAborted();
    const history = await runTrial({
      database,
      kills,
      roles: database === "sqlite" ? ["serve"] : ["serve", "serve", ...workers],
      slots: size.slots[database],
      outsideRuns: flags.outside ? size.outsideRuns[database] : 0,
      program: join(dir, "build/main.js"),
      dir: join(dir, database),
      random: createRandom(flags.seed).fork(database),
      signal: stop.signal,
      onProgress(struck, planned) {
        if (struck % 25 === 0) console.log(`${database}: ${struck} of ${planned} faults`);
      },
    });
    if (flags.keep) writeFileSync(join(dir, database, "history.json"), JSON.stringify(history));
    figures = summarise(history);
    violations = judge(history);
  } catch (error) {
    violations = [messageOf(error)];
  }

  const outcome = violations.length === 0 ? "passed" : "FAILED";
  console.log(`\n${database} ${outcome} in ${Math.round((Date.now() - began) / 1000)} s`);
  for (const violation of violations.slice(0, VIOLATIONS_SHOWN)) console.log(`  ✗ ${violation}`);
  if (violations.length > VIOLATIONS_SHOWN) console.log(`  and ${violations.length - VIOLATIONS_SHOWN} more`);
  figures["Lost, doubled, stuck or otherwise wrong"] = String(violations.length);
  return { title: TITLES[database], figures, hasPassed: violations.length === 0 };
}

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}
