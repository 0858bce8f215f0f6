import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DEFAULT_CAPS } from "../src/checkout/caps.ts";
import { type Ending, runConfined } from "../src/checkout/confine.ts";
import { type Copy, createCopies } from "../src/checkout/copies.ts";
import { probe } from "../src/checkout/probe.ts";
import { Problem } from "../src/protocol/problem.ts";
import { sayToOperator } from "./messages.ts";
import { TASKS_FOLDER, type Task, writeFiles } from "./tasks.ts";

// The agent's code runs only in the sandbox, and the expected values never go in. So there is no test for that code
// to read, change or end early: it passes only by giving the right answers, which are compared out here.

const HELPERS = readFileSync(new URL("in-sandbox.js", import.meta.url), "utf8");
const EXPECTATION = /^(.+) ==> (.+)$/gm;
const CAPS = { ...DEFAULT_CAPS, timeoutSeconds: 30 };
const PATCH_FAILED = 86;

const COMMAND = `
test ! -s ~/patch || git apply --whitespace=nowarn ~/patch || exit ${PATCH_FAILED}
for test in task comment; do node --input-type=module <~/$test 3>&1 >/dev/null 2>&1; done
exit 0`;

/** The expressions of each hidden test that gave a wrong answer. */
export type Judge = (task: Task, patch?: Buffer) => Promise<Record<"task" | "comment", string[]>>;

export async function openJudge(folder: string): Promise<Judge> {
  const copies = createCopies(join(folder, "judged"));
  const sandbox = await probe(process.env, folder, copies);
  if (!sandbox.available)
    throw new Problem("conflict", sayToOperator("eval.no_sandbox", { why: sandbox.why }));

  const confined = (text: string, copy: Copy): Promise<Ending> =>
    runConfined(
      sandbox.bubblewrap,
      { text, copy, caps: CAPS, env: { TASKS_FOLDER } },
      { signal: new AbortController().signal },
    );

  // An agent's sandbox shows the same folders of this machine.
  if ((await copies.use((copy) => confined('test -e "$TASKS_FOLDER"', copy))).status === "passed")
    throw new Problem("conflict", sayToOperator("eval.tasks_visible", { folder: TASKS_FOLDER }));

  return ({ files, test, comment }, patch) =>
    copies.use(async (copy) => {
      await writeFiles(copy.repository, files);
      await writeFiles(copy.home, {
        "helpers.mjs": HELPERS,
        task: questionsOf("task", test),
        comment: questionsOf("comment", comment.test),
      });
      await writeFile(join(copy.home, "patch"), patch ?? "");
      const { status, exitCode, output } = await confined(COMMAND, copy);
      if (status === "not_run" || exitCode === PATCH_FAILED)
        throw new Problem("conflict", sayToOperator("eval.not_judged", { output }));
      return { task: wrongIn(output, "task", test), comment: wrongIn(output, "comment", comment.test) };
    });
}

function questionsOf(name: string, test: string): string {
  let count = 0;
  return [
    'import { answer, filesWith, thrown } from "/check/home/helpers.mjs";',
    test.replace(EXPECTATION, (_, asked) => `await answer("${name}.${count++}", async () => (${asked}));`),
    "process.exit();",
  ].join("\n");
}

function wrongIn(output: string, name: string, test: string): string[] {
  return [...test.matchAll(EXPECTATION)].flatMap(([, asked = "", expected = ""], index) =>
    isDeepStrictEqual(answerIn(output, `${name}.${index} `), JSON.parse(expected)) ? [] : asked,
  );
}

function answerIn(output: string, label: string): unknown {
  const line = output.split("\n").find((each) => each.startsWith(label));
  try {
    return line && JSON.parse(line.slice(label.length));
  } catch {
    return undefined;
  }
}
