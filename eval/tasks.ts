import { readdirSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { z } from "zod";

export const TASKS_FOLDER = fileURLToPath(new URL("tasks", import.meta.url));

const MANIFEST = `${JSON.stringify({ type: "module", scripts: { test: "node --test" } }, null, 2)}\n`;

/** A module, in which a line such as `double(2) ==> 4` gives an expression and its value as JSON. */
const HiddenTest = z.string().includes(" ==> ");

/** An agent is given `task` and `files`, and in one of its two runs the comment's `body`. */
const TaskFile = z.strictObject({
  task: z.string(),
  files: z.record(z.string(), z.string()),
  test: HiddenTest,
  /** Edits that prove that the test can be passed. One with no `from` makes a file. */
  solution: z.array(z.strictObject({ path: z.string(), from: z.string().optional(), to: z.string() })),
  /** Asks for something that the task does not, on the line that holds the text `line`. `becomes` is its solution. */
  comment: z.strictObject({
    path: z.string(),
    line: z.string(),
    body: z.string(),
    test: HiddenTest,
    becomes: z.string(),
  }),
});

export type Task = z.infer<typeof TaskFile> & { name: string };

export const TASKS: Task[] = readdirSync(TASKS_FOLDER)
  .filter((file) => file.endsWith(".yaml"))
  .sort()
  .map((file) => {
    const task = TaskFile.parse(parse(readFileSync(join(TASKS_FOLDER, file), "utf8")));
    return { ...task, name: basename(file, ".yaml"), files: { "package.json": MANIFEST, ...task.files } };
  });

export function commentedLine({ files, comment }: Task): number {
  return (files[comment.path] ?? "").split("\n").findIndex((line) => line.includes(comment.line)) + 1;
}

export async function writeFiles(folder: string, files: Task["files"]): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}
