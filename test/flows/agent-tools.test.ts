import { expect, it } from "vitest";
import { git } from "../support/git.ts";
import { call, calls, say } from "../support/model-server/turns.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { edit, finish, propose, write } from "../support/steps.ts";

it("tells the agent where it is, in a prompt that then never changes", async () => {
  const files = {
    ...STARTER_FILES,
    ".env": "A=1\n",
    ".github/pull_request_template.md": "## Why\n## Risks\n",
  };
  const { api, model, projectId, repository, run } = await startWithProject({ files });
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const command = `TOKEN=${token} npm test --registry https://me:pw@registry.example/`;
  await api.put(`/projects/${projectId}/checks`, { checks: [{ name: "test", command }] });
  model.script(write("new/a.md"), finish());

  const { id } = await run();

  const [{ system, body }, second] = model.requests;
  const { commit, at } = (await api.events(id)).find((event) => event.type === "workspace_opened");
  expect(system).toContain(
    `on the branch main, at commit ${commit}.\nAt its top level: .github/, README.md, src/\n`,
  );
  expect(system).toContain(`began on ${at.slice(0, 10)}`);
  expect(system).toContain("- test: TOKEN=[secret] npm test --registry https://registry.example/");
  expect(system).toMatch(/no network|no sandbox/);
  expect(system).toMatch(/summary of report_outcome by filling this in.*\n\n## Why\n## Risks/);
  expect(system).toMatch(/3 to 8 concrete steps.*trivial task takes fewer/);
  expect(system).not.toContain(repository.path);
  expect([second?.system, second?.body.tools]).toEqual([system, body.tools]);
});

it("offers no tool that cannot work, and says why when one is called", async () => {
  const { model, run } = await startWithProject();
  model.script(
    calls(
      ["run_check", { name: "test" }],
      ["open_repository", { repository: "a/b" }],
      ["read_architecture", {}],
    ),
    finish(),
  );

  await run();

  expect(model.requests[0]?.tools).toContain("edit_file");
  expect(model.requests[0]?.tools.filter((name) => /check|repository|architecture/.test(name))).toEqual([]);
  expect(model.requests[1]?.results).toEqual(
    [/No checks can be run/, /already open/, /architecture model/].map((text) => expect.stringMatching(text)),
  );
});

it("offers the architecture's tools where there is a model, and no file tool where there can be no files", async () => {
  const { api, model, projectId, run } = await startWithProject({ project: { repository: undefined } });
  await api.put(`/projects/${projectId}/architecture`, {
    elements: [{ id: "api", name: "API", kind: "container" }],
  });
  model.script(call("read_file", { path: "a" }), finish());

  expect((await run()).readiness?.reasons).toMatchObject([{ code: "no_repository" }]);

  expect(model.requests[0]?.tools).toEqual(
    expect.arrayContaining(["read_architecture", "edit_architecture"]),
  );
  expect(model.requests[0]?.tools.filter((name) => /file|repository/.test(name))).toEqual([]);
  expect(model.requests[1]?.latest).toContain("No repository is open.");
});

it("names an argument that a tool does not have, at any depth", async () => {
  const { model, run } = await startWithProject();
  model.script(
    calls(
      ["run_check", { name: "test", args: "-k one" }],
      ["propose_plan", { summary: "Do it.", steps: [{ title: "Only", files: ["a"] }], constructor: 1 }],
      ["list_files", { path: "src" }],
    ),
    finish(),
  );

  await run();

  expect(model.requests[1]?.results).toEqual([
    expect.stringContaining("[run_check has no argument args, so take that as ignored. It takes name.]"),
    expect.stringContaining("has no argument steps.0.files, constructor,"),
    "src/app.ts",
  ]);
});

it("commits a new script as executable, and lets the agent set a mode", async () => {
  const { model, repository, run } = await startWithProject({ files: { "old.sh": "echo\n" } });
  const setMode = (path: string, executable: boolean) => call("set_executable", { path, executable });
  model.script(
    write("new.sh", "#!/bin/sh\n"),
    write("lib.rs", "#![no_std]\n"),
    write("sourced.sh", "#!/bin/sh\n"),
    setMode("sourced.sh", false),
    setMode("old.sh", true),
    setMode("old.sh", true),
    finish(),
  );

  const { branch = "" } = await run();

  expect(
    git(repository.path, "ls-tree", "--format=%(objectmode) %(path)", branch).trim().split("\n"),
  ).toEqual(["100644 lib.rs", "100755 new.sh", "100755 old.sh", "100644 sourced.sh"]);
  expect(model.requests[1]?.latest).toContain("mode 100755");
  expect(model.requests[6]?.latest).toContain("already has the mode 100755");
});

it("shows the agent its own diff, whole, by path, or a page at a time", async () => {
  const { model, run } = await startWithProject();
  model.script(
    call("show_diff"),
    edit("src/app.ts", "two = 2", "two = 3"),
    edit("src/app.ts", "two = 3", "two = 4"),
    call("move_file", { from: "README.md", to: "READ.md" }),
    write("long.txt", "a line of some length\n".repeat(3_000)),
    calls(["show_diff", { path: "src" }], ["show_diff", {}], ["show_diff", { offset: 3_019 }]),
    finish(),
  );

  await run();

  const [scoped, first, last] = model.requests.at(-1)?.results.slice(-3) ?? [];
  expect(model.requests[1]?.latest).toBe("This run has changed nothing.");
  expect(scoped?.split("\n")).toEqual([
    ...["src/app.ts: modified, +1 -1", "", "--- src/app.ts", "+++ src/app.ts", "@@ -1,3 +1,3 @@"],
    ...[" const one = 1;", "-const two = 2;", "+const two = 4;", " const three = 3;"],
  ]);
  expect(first).toMatch(
    /READ.md: renamed from README.md, \+0 -0\nlong.txt: added[\s\S]*of 3018\. Read on with offset/,
  );
  expect(last).toBe("[The diff ends at line 3018.]");
});

it("asks no updates of a plan of one step", async () => {
  const { model, run } = await startWithProject();
  model.script(
    propose({ summary: "Fix it.", steps: [{ title: "Fix it" }] }),
    edit("src/app.ts", "1", "0"),
    finish(),
  );

  expect(await run()).toMatchObject({ status: "succeeded", steps: 3, outcome: { status: "done" } });
  expect(model.requests[1]?.latest).not.toContain("each step");
});

it("tells people which guides were cut, and which imports were not read", async () => {
  const files = { "AGENTS.md": "See @long.md and @gone.md.", "long.md": "A rule.\n".repeat(5_000) };
  const { api, model, run } = await startWithProject({ files });
  model.script(finish());

  const { id } = await run();

  expect(await api.events(id)).toContainEqual(
    expect.objectContaining({ type: "briefed", cutGuides: ["long.md"], missedImports: ["gone.md"] }),
  );
});

it("reads a guide's imports, but none that is hidden or outside, and names the other guides", async () => {
  const files = {
    ".claude/CLAUDE.md": "See @../docs/style.md, @../.env, @../leak.md and @/etc/hostname.conf.",
    ".cursor/rules/api.mdc": "A rule for some files.",
    "docs/style.md": "Two spaces.",
    ".env": "PLAIN=not-for-the-model\n",
    "leak.md": { link: ".env" },
  };
  const { model, run } = await startWithProject({ files });
  model.script(say("Done."));

  await run();

  const { system } = model.requests[0];
  expect(system).toContain("[Imported from docs/style.md.]\nTwo spaces.");
  expect(system).toMatch(/Not imported.*: \.env, leak\.md, \/etc\/hostname\.conf\.\]/);
  expect(system).toMatch(/also hold instructions.*: \.cursor\/rules\/api\.mdc/);
  expect(system).not.toContain("not-for-the-model");
});
