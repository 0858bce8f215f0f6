import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { measureBriefing } from "./briefing.ts";
import { measureGuard } from "./guard.ts";
import { rowOf } from "./report.ts";
import { measureSteps } from "./steps.ts";

// Not the system's temporary folder, which may be memory and would make syncing free.
mkdirSync("node_modules/.cache", { recursive: true });
const dir = mkdtempSync(resolve("node_modules/.cache/bench-"));

console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}\n`,
);
console.log("| Measure | Median | p95 | Samples | Target |\n|---|---|---|---|---|");
try {
  for (const measure of [measureSteps, measureGuard, measureBriefing]) {
    for (const figure of await measure(dir)) console.log(rowOf(figure));
  }
} finally {
  rmSync(dir, { recursive: true, force: true });
}
