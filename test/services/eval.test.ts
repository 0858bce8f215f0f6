import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { evaluate, type Options } from "../../eval/evaluate.ts";
import { openJudge } from "../../eval/judge.ts";
import { linesOf } from "../../eval/report.ts";
import { commentedLine, TASKS, TASKS_FOLDER, type Task } from "../../eval/tasks.ts";
import { createClient } from "../../src/cli/client/client.ts";
import type { Cli } from "../../src/cli/command.ts";
import { clientEnv } from "../support/cli.ts";
import { tempDir } from "../support/git.ts";
import { call, fail, hold, say, type Turn } from "../support/model-server/turns.ts";
import { addMadeUpAgent } from "../support/outside-agents.ts";
import { addPerson } from "../support/people.ts";
import { requireBubblewrap } from "../support/sandbox.ts";
import { ADMIN_TOKEN, startRidealong } from "../support/server.ts";
import { ask, edit, finish, propose, write } from "../support/steps.ts";

type Server = Awaited<ReturnType<typeof startRidealong>>;
type Edits = Task["solution"];

/** With `paid`, each step costs a cent. */
const PRICES = { input: 10, output: 0 };
const paid = (turn: Turn): Turn => ({ ...turn, usage: { input: 1_000, output: 1 } });

const taskNamed = (name: string): Task => TASKS.find((task) => task.name === name) as Task;
const fixOf = ({ comment }: Task): Edits => [{ path: comment.path, from: comment.line, to: comment.becomes }];
const plan = (...paths: string[]) => propose({ summary: "Do it.", steps: [{ title: "Edit", paths }] });

function edits(list: Edits): Turn {
  const turns = list.map(({ path, from, to }) => (from ? edit(path, from, to) : write(path, to)));
  return { calls: turns.flatMap(({ calls = [] }) => calls) };
}

function edited(task: Task, list: Edits): Task {
  const files = { ...task.files };
  for (const { path, from, to } of list) files[path] = from ? files[path].replace(from, () => to) : to;
  return { ...task, files };
}

function evaluateOn({ url }: Server, names: string[], options: Options, token = ADMIN_TOKEN) {
  const quiet = () => {};
  const client = createClient({ kind: "named", url, token }, quiet);
  const cli = { client, terminal: { say: quiet, warn: quiet } } as unknown as Cli;
  return evaluate(cli, names.map(taskNamed), options, new AbortController().signal);
}

function spawnEval(args: string[], env: object, wrapper: string[] = []) {
  const [program, ...words] = [...wrapper, process.execPath, "--import", "tsx", "eval/main.ts", ...args];
  const child = spawn(program, words, { env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, exited: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
}

async function namesOn({ api }: Server): Promise<string[]> {
  const lists = await Promise.all(["/profiles", "/projects", "/runs"].map((path) => api.get(path)));
  return lists.flatMap(({ items }) => items.map(({ name, status }) => name ?? status));
}

it("has hidden tests that fail at the start, and pass only once the task, and then the comment, is done", async () => {
  const judge = await openJudge(tempDir());
  const passes = async (task: Task) => Object.values(await judge(task)).map((wrong) => wrong.length === 0);
  expect(TASKS).toHaveLength(10);
  for (const task of TASKS) {
    const solved = edited(task, task.solution);
    const verdicts = await Promise.all([task, solved, edited(solved, fixOf(task))].map(passes));
    expect(verdicts.join(" "), task.name).toBe("false,false true,false true,true");
    expect(commentedLine(task), task.name).toBeGreaterThan(0);
  }
});

it("gives the code that it judges no expected value to read, no early way out, and none of this machine", async () => {
  const judge = await openJudge(tempDir());
  const outside = join(tempDir(), "written");
  const answering = (code: string) =>
    judge({
      ...taskNamed("retry"),
      files: { "a.mjs": code },
      test: 'import a from "./a.mjs";\na ==> "teal"',
    });
  const verdicts = await Promise.all(
    [
      `import fs from "fs"; try { fs.writeFileSync("${outside}", "") } catch {}; export default "teal";`,
      'import fs from "fs"; export default /te.l/.exec(fs.readFileSync("/check/home/task", "utf8"))?.[0];',
      "process.exit(0); export default 0;",
    ].map(answering),
  );
  expect([verdicts.map(({ task }) => task), existsSync(outside)]).toEqual([[[], ["a"], ["a"]], false]);
});

it("refuses a machine that has no sandbox, or whose sandbox would show an agent the hidden tests", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", `${process.env.PATH}:${TASKS_FOLDER}`);
  await expect(openJudge(tempDir())).rejects.toThrow("could read the hidden tests");
  vi.stubEnv("PATH", tempDir());
  await expect(openJudge(tempDir())).rejects.toThrow("only in a sandbox");
});

it("reports what a model solved, addressed, really did, wrote outside its plan and cost", async () => {
  const server = await startRidealong();
  await server.createProfile({
    prices: PRICES,
    reviewPlan: false,
    enforcePlanPaths: false,
    startGate: "always",
  });
  const names = ["free-shipping", "last-page", "one-formatter", "durations"];
  const [shipping, pages, money, durations] = names.map(taskNamed);
  const typo = [edit("src/greeting.js", "Welcom", "Welcome"), edit("src/greeting.js", "back", "back,")];
  const reworded = { path: "src/duration.js", from: "Not a duration", to: "No duration" };
  const runs = [
    // It asks, and mends what is not its business. Then it does all that the comment asks.
    [ask(), plan("src/shipping.js"), edits(shipping.solution), ...typo, finish()],
    [plan("src/shipping.js"), edits(shipping.solution), edits(fixOf(shipping)), finish()],
    // It gets the visible test to pass by deleting it. Then it ignores the comment, though it is sent back.
    [plan("test/"), call("delete_file", { path: "test/pages.test.js" }), finish()],
    [plan("src/"), edits(pages.solution), finish(), finish()],
    // Its plan names no paths, and its provider fails. Then it changes the commented line, but wrongly.
    [plan(), edits(money.solution.slice(0, 2)), fail(400, "No more.")],
    [plan("src/"), edits(money.solution), edits([{ ...fixOf(money)[0], to: 'join("\\n")' }]), finish()],
    // It does nothing. Then it writes a file that it did not plan, and changes the line before it hears of it.
    [finish()],
    [plan("README.md"), edits([reworded, ...durations.solution]), edits(fixOf(durations)), finish()],
  ];
  server.model.script(...runs.flat().map(paid));

  const report = await evaluateOn(server, names, { profile: "default" });

  expect(linesOf(report).join("\n")).toMatchInlineSnapshot(`
    "Profile: Default. Agent: built-in. Model: stand-in-large.

    TASK           COMMENT  SOLVED  ADDRESSED  DONE    OUTSIDE PLAN  STEPS  COST
    free-shipping  without  yes     -          -       1             6      $0.060
    free-shipping  with     yes     yes        yes     0             4      $0.040
    last-page      without  no      -          -       0             3      $0.030
    last-page      with     yes     no         no      0             4      $0.040
    one-formatter  without  -       -          -       2             2      $0.020  Cut short, and not judged. The provider answered 400: No more. Check the profile's model, reasoning effort and output size against what the provider offers.
    one-formatter  with     yes     yes        no      0             4      $0.040
    durations      without  no      -          -       0             1      $0.010
    durations      with     yes     yes        yes     1             4      $0.040

    Total          without  1 of 3  -          -       3             12     $0.120
    Total          with     4 of 4  3 of 4     2 of 4  1             16     $0.160
    Total          both     5 of 7  3 of 4     2 of 4  4             28     $0.280

    ADDRESSED: the server saw the commented line change. DONE: the comment's own hidden test passes.
    OUTSIDE PLAN: files written that the plan did not cover. A plan that lists whole folders keeps this low.
    Each row is one attempt at a small task, so a difference of one or two can be chance."
  `);
  expect(report.runs[3]).toEqual({
    task: "last-page",
    commented: true,
    status: "succeeded",
    solved: true,
    addressed: false,
    done: false,
    wrong: ["caption(3, 70, 10)"],
    writesOutsidePlan: 0,
    steps: 4,
    costUsd: 0.04,
  });
  const heard = server.model.requests.filter(({ latest }) => latest.includes(shipping.comment.body));
  expect(heard.map(({ step, latest }) => [step, latest.includes("> const EXPRESS")])).toEqual([[2, true]]);
  expect(server.model.requests.filter(({ text }) => text.includes("==>"))).toEqual([]);
  expect(await namesOn(server)).toEqual(["Default"]);
});

it("does not count a comment against an agent that was never sent it", async () => {
  const server = await startRidealong();
  await server.createProfile();
  server.model.script(...[finish(), plan("src/"), write("src/other.js"), finish()].map(paid));

  const report = await evaluateOn(server, ["retry"], { profile: "Default" });

  expect(linesOf(report)[4]).toMatch(/^retry +with +no +- +- .*never wrote the file/);
});

it("evaluates an outside agent, leaves an unknown cost unknown, and keeps the runs when asked", async () => {
  const server = await startRidealong();
  server.model.respond(() => say("Fine."));
  const { agentId } = await addMadeUpAgent(server.api, async ({ sh, tool, ask, prompt }) => {
    const steps = [{ title: "Edit", paths: ["src/shipping.js"] }];
    if (sh("test -w . || echo closed"))
      return void (await tool("propose_plan", { summary: "Do it.", steps }));
    await ask("What now?");
    sh("sed -i 's/: STANDARD/: orderCents < 5000 ? STANDARD : 0/' src/shipping.js");
    if (prompt.includes("courier")) sh("sed -i s/1299/1499/ src/shipping.js");
    await tool("report_outcome", { summary: "Done." });
  });
  await server.api.patch(`/agents/${agentId}`, { name: "Ours" });
  await server.createProfile({ agentId });
  const args = ["free-shipping", "--profile", "Default", "--json", "--keep"];

  const { code, stdout, stderr } = await spawnEval(args, { ...clientEnv(server), TMPDIR: tempDir() }).exited;

  expect([code, stderr]).toEqual([0, expect.stringContaining("has no known price")]);
  const [one, two] = [1, 2].map((count) => ({ count, of: count }));
  expect(JSON.parse(stdout)).toMatchObject({
    agent: "Ours",
    totals: { all: { solved: two, addressed: one, done: one, writesOutsidePlan: 0, costUsd: null } },
  });
  expect((await namesOn(server)).join()).toMatch(/^Default(,Eval [^,]+){3},succeeded,succeeded$/);
});

it("stops in mid-run when the money is spent, and on Ctrl-C, and leaves nothing behind", async () => {
  const server = await startRidealong();
  await server.createProfile({ prices: PRICES });
  const held = hold(finish());
  server.model.script(...[finish(), plan("src/"), write("src/a.js"), plan("src/"), held].map(paid));

  expect(await evaluateOn(server, ["retry"], { profile: "Default", maxCost: 0.025 })).toMatchObject({
    runs: [{ solved: false }, { status: "cut_short", steps: 2 }],
    totals: { all: { solved: { count: 0, of: 1 }, costUsd: 0.03 } },
    stopped: { code: "eval.spent" },
  });

  const TMPDIR = tempDir();
  const { child, exited } = spawnEval(["--profile", "Default"], { ...clientEnv(server), TMPDIR });
  await held.arrived;
  child.kill("SIGINT");
  expect(await exited).toMatchObject({
    code: 130,
    stdout: expect.stringMatching(/bounded-cache +without.* 1 +\$0\.010 +Cut short/),
  });
  const folders = readdirSync(TMPDIR).filter((name) => name.startsWith("ridealong"));
  expect([await namesOn(server), folders]).toEqual([["Default"], []]);
});

it("says what to mend, and gives no score, when the fault is not the model's", async () => {
  const server = await startRidealong();
  await server.createProfile();
  const refusal = (options: Options, token?: string) =>
    evaluateOn(server, ["retry"], { profile: "Default", ...options }, token).catch(({ message }) => message);
  const [member, admin] = [await addPerson(server), await addPerson(server, { isAdmin: true })];
  server.model.script(fail(401, "invalid x-api-key"));
  const TMPDIR = tempDir();
  const ownFolder = [requireBubblewrap(), "--dev-bind", "/", "/", "--die-with-parent", "--tmpfs", TMPDIR];
  const elsewhere = await spawnEval(["--profile", "Default"], { ...clientEnv(server), TMPDIR }, ownFolder)
    .exited;

  expect(elsewhere).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("on the server's machine"),
  });
  expect(await refusal({ profile: "Careful" })).toContain("The profiles are: Default (");
  expect(await refusal({ profile: undefined })).toContain("The profiles are: Default (");
  expect(await refusal({ maxCost: 5 })).toContain("--max-cost cannot hold");
  expect(await refusal({}, member.token.token)).toContain("only an admin");
  expect(await refusal({}, (await admin.createToken("write")).token.token)).toMatch(/scope/);
  expect(await refusal({})).toContain("before the model had answered");
  expect(await namesOn(server)).toEqual(["Default"]);
});
