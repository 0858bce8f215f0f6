import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { rgPath } from "@vscode/ripgrep";
import { amount, median, type Row, time, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { stepsOf } from "./rig/model.ts";
import { openProject, playThrough } from "./rig/project.ts";
import { checkOut, commitFiles, createRepository, LARGE } from "./rig/repository.ts";

const ROUNDS = 5;

/** Each matches a few lines, so that both sides must go through every file. */
const PATTERNS: Record<string, (n: number) => string> = {
  "a name": (n) => `value_${n}_7 `,
  "a name in any case": (n) => `(?i)VALUE_${n}_7\\b`,
  "an expression made of common words": (n) => `export const \\w+ = \\w+\\(${n}, 7\\d\\)`,
  "a word in Japanese": () => "日本語",
  "spaces at a line's end": () => "\\s+$",
};

/** A whole step that searches, against the same ripgrep by itself on a checkout. */
export async function measure(bench: Bench): Promise<Row[]> {
  const repository = await createRepository(bench, LARGE);
  await commitFiles(repository, [["src/languages.txt", Buffer.from("日本語\nItaliano \n")]]);
  const checkout = join(bench.dir, "checkout");
  await checkOut(repository, checkout);
  const project = await openProject(bench, { repository });

  async function compare(pattern: string): Promise<{ ours: number; ripgrep: number }> {
    const play = project.model.play((step) => (step === 0 ? ["search_files", { pattern }] : undefined));
    await playThrough(project, play);
    let found = "";
    const ripgrep = await time(1, async () => {
      found = (
        await promisify(execFile)(rgPath, ["--no-config", "-n", "-e", pattern, "src"], { cwd: checkout })
      ).stdout;
    });
    assert.deepEqual(play.results()[0]?.split("\n").sort(), found.split("\n").slice(0, -1).sort());
    return { ours: median(stepsOf(play)), ripgrep: median(ripgrep) };
  }

  const rows = [timing("The first search of a commit of 50,000 files", [(await compare("value_1_1 ")).ours])];
  for (const [kind, patternOf] of Object.entries(PATTERNS)) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push(await compare(patternOf(LARGE - 1 - round * 7_001)));
    const [ours, ripgrep] = [rounds.map((round) => round.ours), median(rounds.map((round) => round.ripgrep))];
    rows.push({
      ...timing(`Later searches, for ${kind}`, ours),
      target: {
        text: `at most twice ripgrep's ${amount(ripgrep, "ms")}`,
        isMet: median(ours) <= 2 * ripgrep,
      },
    });
  }
  return rows;
}
