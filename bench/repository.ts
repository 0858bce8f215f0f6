import { initBare, runGit } from "../src/workspace/git.ts";

export const FILE_COUNT = 2_000;

export function sourcePath(n: number): string {
  return `src/pkg${Math.floor(n / 50)}/file${n}.txt`;
}

/** 2,000 files of 80 lines, each with one line in the middle for the agent to change. */
export async function createBenchRepository(gitDir: string): Promise<void> {
  const files = Array.from({ length: FILE_COUNT }, (_, n) => {
    const lines = Array.from({ length: 80 }, (_, line) =>
      line === 40
        ? 'export const state = "original";\n'
        : `export const value_${n}_${line} = compute(${n}, ${line});\n`,
    );
    const content = lines.join("");
    return `M 100644 inline ${sourcePath(n)}\ndata ${content.length}\n${content}\n`;
  });
  const input = `commit refs/heads/main\ncommitter Bench <bench@example.invalid> now\ndata 4\nInit\n${files.join("")}`;
  await initBare(gitDir);
  await runGit(["fast-import", "--quiet", "--date-format=now"], { gitDir, input });
}
