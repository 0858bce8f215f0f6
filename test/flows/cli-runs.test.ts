import { expect, it } from "vitest";
import { clientEnv, runCli } from "../support/cli.ts";
import { call, hold, say } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { finish, propose } from "../support/steps.ts";

async function startWithCli(options?: Parameters<typeof startWithProject>[0]) {
  const server = await startWithProject(options);
  return { ...server, runs: (...args: string[]) => runCli(["runs", ...args], { env: clientEnv(server) }) };
}

const edit = (from: string, to: string) =>
  call("edit_file", { path: "src/app.ts", old_text: from, new_text: to });

it("lists and shows runs, as text or as the API's reply", async () => {
  const { api, model, run, runs } = await startWithCli();
  const tick = (step: number, status: string) => call("update_plan", { step, status });
  model.script(propose(), tick(1, "skipped"), tick(2, "done"), tick(3, "in_progress"));
  model.script(edit("1", "10"), finish("Raised it."));
  const done = await run("Raise\tone");

  const [list, none, json, view, diff, unknown] = await Promise.all([
    runs("list", "ONE", "rais", "--project", "widgets", "--profile", "default", "--mine"),
    runs("list", "--needs-work", "raise"),
    runs("list", "--json"),
    runs("view", done.id.slice(0, 4)),
    runs("diff", done.id),
    runs("view", "zzzz"),
  ]);

  expect(list.stdout).toBe(
    `${done.id.slice(0, 8)}\tsucceeded\tRaise one\t${done.branch}\t${done.createdAt}\n`,
  );
  expect(none).toMatchObject({ stdout: "", stderr: expect.stringContaining("Try fewer words") });
  expect(JSON.parse(json.stdout)).toEqual(await api.get("/runs"));
  expect(view.stdout).toMatch(/Succeeded: 1 file \+1 −1.*modified src\/app.ts.*Raised it\./s);
  expect(view.stdout).toContain("Plan, revision 1, 2 of 3 finished");
  expect(view.stdout).toContain("3. [ ] Rewrite the README");
  expect(diff).toMatchObject({ stdout: (await api.send("GET", `/runs/${done.id}/patch`)).text, stderr: "" });
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("No run's id begins") });
});

it("steers, comments on the lines that the diff shows, cancels and deletes", async () => {
  const { api, model, start, runs } = await startWithCli();
  const held = hold(say("Done."));
  model.script(edit("const one = 1;\n", ""), edit("2", "20"), held);
  const { id } = await start();
  await held.arrived;

  const [, , , , missing] = await Promise.all([
    runs("steer", id, "Keep it short"),
    runs("comment", id, "src/app.ts:1", "Why twenty?"),
    runs("comment", id, "src/app.ts:1", "--old", "Why did this go?"),
    runs("comment", id, "src/app.ts:2", "--old", "Two was right"),
    runs("comment", id, "src/app.ts:9", "Nothing here"),
  ]);

  const comments = (await api.comments(id)).map(({ body, lineText }) => `${lineText} ${body}`);
  expect(comments.sort()).toEqual([
    "const one = 1; Why did this go?",
    "const two = 20; Why twenty?",
    "const two = 2; Two was right",
  ]);
  expect(await api.events(id)).toContainEqual(
    expect.objectContaining({ body: "Two was right", side: "old", line: 1 }),
  );
  expect(await api.events(id)).toContainEqual(
    expect.objectContaining({ type: "steered", text: "Keep it short" }),
  );
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringMatching(/^ridealong: There is no line 9/) });
  expect((await runs("cancel", id)).code).toBe(0);
  expect(await runs("watch", id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("The work is kept"),
  });
  expect((await runs("delete", id)).code).toBe(0);
  expect((await api.send("GET", `/runs/${id}`)).status).toBe(404);
});

it("asks for changes to a plan, and refuses a stale revision or held write", async () => {
  const { api, model, start, runs } = await startWithCli({ profile: { reviewPlan: true } });
  model.respond(() =>
    call("propose_plan", { summary: "Small.", steps: [{ title: "Edit", paths: ["a.md"] }] }),
  );
  const { id } = await api.waiting((await start()).id);

  await runs("approve", id, "--request-changes", "Add a test");
  await api.until(id, ({ plan }) => plan?.revision === 2);
  const stale = await runs("approve", id, "--revision", "1");

  expect(model.requests[1]?.latest).toContain("Add a test");
  expect(stale).toMatchObject({ code: 1, stderr: expect.stringContaining("Review revision 2") });

  model.script(
    call("move_file", { from: "src/app.ts", to: "b.ts" }),
    call("delete_file", { path: "README.md" }),
  );
  await api.post(`/runs/${id}/plan/approve`, { revision: 2 });
  await api.until(id, ({ heldWrite }) => heldWrite);
  const view = await runs("view", id);
  const allow = /decide \w+ allow --write \w+/.exec(view.stderr)?.[0].split(" ") ?? [];
  expect(view.stdout).toContain("Held write\n  move src/app.ts to b.ts");
  expect((await runs(...allow)).stderr).toBe("Allowed: move src/app.ts to b.ts\n");
  await api.until(id, ({ heldWrite }) => heldWrite?.path === "README.md");
  expect((await runs("view", id)).stdout).toContain(
    "delete README.md\n    @@ -1 +0 @@\n    -# Widgets\n    -\n",
  );
  expect(await runs(...allow)).toMatchObject({ code: 1, stderr: expect.stringContaining("another write") });
  expect((await runs("decide", id, "refuse")).stderr).toBe("Refused: delete README.md\n");
});

it("pauses, suggests, replies and resumes", async () => {
  const { api, model, repository, start, runs } = await startWithCli();
  const held = hold(edit("1", "10"));
  model.script(held);
  model.respond(() => say("Done."));
  const { id } = await start();
  await held.arrived;

  await runs("pause", id);
  held.release();
  await api.waiting(id);
  const made = await runs("comment", id, "README.md:2-3", "Shorter", "--suggest", "Widgets!", "--json");
  const commentId = JSON.parse(made.stdout).id;
  await runs("reply", id, commentId, "And louder");
  const view = await runs("view", id);
  await runs("resume", id);

  expect(view.stdout).toMatch(new RegExp(`Paused.*README.md:2-3 \\(queued\\) ${commentId}.*And louder`, "s"));
  expect(view.stderr).toContain(`runs resume ${id.slice(0, 8)}`);
  const { branch = "" } = await api.ended(id);
  expect(repository.read(branch, "README.md")).toBe("# Widgets\nWidgets!\n");
  expect((await runs("watch", id)).stderr).toMatch(
    /asked for a pause.*Paused.*suggested a change.*replied.*resumed.*Edited README.md, as Admin suggested/s,
  );
});

it("continues on the same branch, and keeps the notes until they are sent", async () => {
  const { api, model, repository, run, runs } = await startWithCli();
  model.script(edit("1", "10"), say("Done."), edit("2", "20"), say("Done."), say("Done."));
  const { id, branch = "" } = await run();
  await runs("comment", id, "src/app.ts:1", "Make it eleven");

  expect(await runs("continue", id, "Raise two")).toMatchObject({ code: 0, stdout: `${branch}\n` });
  expect(repository.log(branch)).toHaveLength(3);

  const { stdout } = await runs("continue", id, "--detach");
  expect((await api.ended(stdout.trim())).task).toContain("Make it eleven");
  expect((await runs("diff", stdout.trim(), "--branch")).stdout).toContain(
    "+const one = 10;\n+const two = 20;",
  );
});

it("lets no text from a model reach the terminal as an escape", async () => {
  const { api, model, start, runs } = await startWithCli();
  const nasty = "x\u001b[2J\u009b2J\u202e\rx";
  model.script(
    { text: nasty, ...call("propose_plan", { summary: nasty, steps: [{ title: nasty, detail: nasty }] }) },
    call("search_files", { pattern: nasty }),
    call("write_file", { path: "a.md", content: `${nasty}\n` }),
    call("report_outcome", { summary: nasty, title: nasty, decisions: [nasty] }),
  );
  const { id } = await api.ended((await start()).id);

  const [raw, ...results] = await Promise.all([
    runs("diff", id, "--raw"),
    runs("diff", id),
    runs("list"),
    runs("view", id),
    runs("watch", id, "--json"),
  ]);

  for (const { stdout, stderr } of results) {
    expect(stdout).toContain("\\u001b[2J\\u009b2J\\u202e");
    expect(stdout + stderr).not.toMatch(/(?![\t\n])[\p{Cc}\u202e]/u);
  }
  expect(results[0]?.stderr).toContain("add --raw");
  expect(raw.stdout).toContain(nasty);
});

it("does not start a held run when asked for changes to a plan", async () => {
  const { api, start, runs } = await startWithCli({ profile: { startGate: "always" } });
  const { id } = await start();

  expect(await runs("approve", id, "--request-changes", "Not yet")).toMatchObject({ code: 1 });
  expect(await api.get(`/runs/${id}`)).toMatchObject({ status: "awaiting_approval" });
});
