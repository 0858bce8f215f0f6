import assert from "node:assert/strict";
import { join } from "node:path";
import { runGit } from "../src/git/git.ts";
import { amount, median, type Row, time, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { stepsOf } from "./rig/model.ts";
import { openProject, playThrough } from "./rig/project.ts";
import { commitFiles, createRepository, LARGE } from "./rig/repository.ts";

const COMMITS = 5;

/** A whole step that searches, against `git grep` in the server's own copy of the same commit. */
export async function measure(bench: Bench): Promise<Row[]> {
  const repository = await createRepository(bench, LARGE);
  const project = await openProject(bench, { repository });
  const gitDir = join(project.server.dataDir, "repositories", `${project.id}.git`);
  const samples: Record<"first" | "later" | "git", number[]> = { first: [], later: [], git: [] };

  for (let round = 0; round < COMMITS; round++) {
    await commitFiles(repository, [["round.txt", Buffer.from(`${round}\n`)]]);
    const commit = String(await runGit(["rev-parse", "main"], { gitDir: repository })).trim();
    // It matches one line, so both sides must go through every file.
    const pattern = `value_${LARGE - 1 - round * 7_001}_7 `;
    const play = project.model.play((step) => (step < 2 ? ["search_files", { pattern }] : undefined));
    await playThrough(project, play);
    const [first = Number.NaN, later = Number.NaN] = stepsOf(play);
    const git = await time(1, async () => {
      const found = String(await runGit(["grep", "-n", "-e", pattern, commit], { gitDir }));
      assert.deepEqual(play.results(), Array(2).fill(found.slice(commit.length + 1, -1)));
    });
    samples.first.push(first);
    samples.later.push(later);
    samples.git.push(...git);
  }

  const gitMs = median(samples.git);
  return [
    {
      ...timing("The first search of a commit of 50,000 files", samples.first),
      target: {
        text: `at most twice git grep's ${amount(gitMs, "ms")}`,
        isMet: median(samples.first) <= 2 * gitMs,
      },
    },
    timing("A later search of it", samples.later),
  ];
}
