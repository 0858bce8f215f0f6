import { describe, expect, it } from "vitest";
import { git } from "../support/git.ts";
import { call, calls, hold, say } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { writeId } from "../support/steps.ts";

describe.each(["anthropic", "openai", "google", "openai-compatible"])("with %s", (kind) => {
  it("a task becomes one commit on the run's own branch", async () => {
    const { api, model, repository, run } = await startWithProject({ kind });
    model.script(
      { reasoning: "Look first.", ...call("read_file", { path: "README.md" }) },
      calls(
        ["edit_file", { path: "README.md", old_text: "Makes", new_text: "Builds" }],
        ["write_file", { path: "docs/a.md", content: "one\ntwo\n" }],
      ),
      call("report_outcome", { summary: "Reworded it.", title: "Reword the README" }),
    );

    const done = await run("Reword things");

    const branch = `ridealong/agent-${done.id.slice(0, 8)}`;
    expect(done).toMatchObject({ status: "succeeded", branch, outcome: { summary: "Reworded it." } });
    expect(repository.log(branch)).toEqual(["Reword the README", "First commit"]);
    expect(repository.read(branch, "README.md")).toBe("# Widgets\n\nBuilds widgets.\n");
    expect(await api.changes(done.id)).toMatchObject([
      { path: "README.md", status: "modified", additions: 1, deletions: 1 },
      { path: "docs/a.md", status: "added", additions: 2, deletions: 0 },
    ]);
    expect(model.requests).toHaveLength(3);
    expect(model.requests[2]?.results.at(-1)).toContain(
      `write ${await writeId(api, done.id, "docs/a.md")}, +2 -0`,
    );
    expect(model.requests[1]?.latest).toContain("Makes widgets.");
  });
});

it("commits under the configured identity and prefix, and credits who started the run", async () => {
  const env = {
    RIDEALONG_BRANCH_PREFIX: "bot/",
    RIDEALONG_COMMIT_NAME: "Bot",
    RIDEALONG_COMMIT_EMAIL: "bot@example.com",
  };
  const { api, model, repository, run } = await startWithProject({ env });
  await api.patch("/me", { name: "Starter", email: "starter@example.com" });
  model.script(
    call("write_file", { path: "a.md", content: "a\n" }),
    say("Done.\nCo-authored-by: Other <o@example.com>"),
  );

  const { id } = await run();

  const show = (format: string) =>
    git(repository.path, "log", "-1", `--format=${format}`, `bot/agent-${id.slice(0, 8)}`);
  expect(show("%an <%ae>")).toBe("Bot <bot@example.com>");
  expect(show("%B").match(/^Co-authored-by.*/gm)).toEqual(["Co-authored-by: Starter <starter@example.com>"]);
});

it("shows each write while the agent is still working, with totals net against the start", async () => {
  const { api, model, start } = await startWithProject();
  const last = hold(say("Done."));
  model.script(
    call("edit_file", { path: "src/app.ts", old_text: "1", new_text: "10" }),
    call("edit_file", { path: "src/app.ts", old_text: "10", new_text: "100" }),
    call("move_file", { from: "src/app.ts", to: "src/main.ts" }),
    call("delete_file", { path: "README.md" }),
    call("write_file", { path: "scratch.md", content: "x\n" }),
    call("delete_file", { path: "scratch.md" }),
    last,
  );
  const { id } = await start();
  await last.arrived;

  const changes = await api.changes(id);
  expect(changes).toMatchObject([
    {
      path: "src/main.ts",
      from: "src/app.ts",
      status: "renamed",
      additions: 1,
      deletions: 1,
      writes: [{}, {}, {}],
    },
    { path: "README.md", status: "deleted", additions: 0, deletions: 3 },
  ]);
  expect(await api.get(`/runs/${id}`)).toMatchObject({
    status: "running",
    changes: { files: 2, additions: 1, deletions: 4 },
  });
  const removed = async (scope: string) =>
    (await api.get(`/runs/${id}/diff?writeId=${changes[0]?.writes[1]?.id}&scope=${scope}`)).sections[0][0]
      .text;
  expect(await removed("write")).toBe("const one = 10;");
  expect(await removed("file")).toBe("const one = 1;");
});

it("commits a move onto a file that the run deleted", async () => {
  const { api, model, repository, run } = await startWithProject({ files: { "a.md": "a\n", "b.md": "b\n" } });
  model.script(
    calls(["delete_file", { path: "b.md" }], ["move_file", { from: "a.md", to: "b.md" }]),
    say("Done."),
  );

  const { id, branch = "" } = await run();

  expect(await api.changes(id)).toMatchObject([
    { path: "b.md", status: "modified" },
    { path: "a.md", status: "deleted" },
  ]);
  expect(repository.read(branch, "b.md")).toBe("a\n");
  expect(repository.changedFiles("main", branch)).toEqual(["a.md", "b.md"]);
});

it("starts from the branch that is chosen", async () => {
  const { model, repository, run } = await startWithProject();
  repository.commit("release", { "notes.md": "notes\n" }, "Prepare the release");
  model.script(call("write_file", { path: "a.md", content: "a\n" }), say("Done."));

  const { branch = "", baseBranch } = await run("Add a file", { baseBranch: "release" });

  expect(baseBranch).toBe("release");
  expect(repository.log(branch)).toEqual(["Add a file", "Prepare the release", "First commit"]);
});

it("gives the agent the root's guide up front, and a folder's guide once, when it first goes there", async () => {
  const files = {
    "CLAUDE.md": "Root rule.",
    "api/AGENTS.md": "Folder rule.",
    "api/CLAUDE.md": "Unused rule.",
    "api/a.ts": "a\n",
  };
  const { model, run } = await startWithProject({ files, profile: { instructions: "Team rule." } });
  model.script(
    call("read_file", { path: "api/a.ts" }),
    call("write_file", { path: "api/b.ts", content: "b\n" }),
    say("Done."),
  );

  await run();

  const [first, second, third] = model.requests;
  expect(first?.system).toMatch(/Team rule\.[\s\S]*Root rule\./);
  expect(first?.text).not.toContain("Folder rule.");
  expect(second?.latest).toContain("Folder rule.");
  expect(third?.text.match(/(Folder|Unused) rule\./g)).toEqual(["Folder rule."]);
});

it("serves a call's raw arguments and result", async () => {
  const { api, model, run } = await startWithProject();
  model.script(calls(["list_files", {}], ["search_files", { pattern: "two" }]), say("Done."));
  const { id } = await run();

  const search = (await api.events(id)).findLast((event) => event.type === "tool_returned");

  expect(search).toMatchObject({ tool: "search_files", subject: "two" });
  expect(await api.get(`/runs/${id}/calls/${search?.call.reply}/${search?.call.index}`)).toEqual({
    tool: "search_files",
    arguments: '{"pattern":"two"}',
    result: expect.stringContaining("const two = 2;"),
  });
});

it("lists a file that was moved and then deleted where the commit deletes it", async () => {
  const { api, model, run } = await startWithProject();
  model.script(
    calls(["move_file", { from: "README.md", to: "X.md" }], ["delete_file", { path: "X.md" }]),
    say("Done."),
  );

  expect(await api.changes((await run()).id)).toMatchObject([
    { path: "README.md", status: "deleted", deletions: 3 },
  ]);
});
