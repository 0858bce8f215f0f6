import { expect, it } from "vitest";
import { afterFirstRun, continueWith } from "../support/continuation.ts";
import { createRepository, git } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { ask, edit, finish, notices, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

it("does not take an unreachable forge for a missing branch, and goes on once it is back", async () => {
  const ready = await afterFirstRun();
  ready.forge.outage = true;
  const failed = await continueWith(ready, ready.first.id);
  expect(failed).toMatchObject({ status: "failed", error: expect.stringMatching(/reach/) });
  expect(await notices(ready.api, failed.id)).toEqual([]);

  ready.forge.outage = false;
  expect((await continueWith(ready, failed.id, write("a.md"), finish())).branch).toBe(ready.branch);
});

it.each(["stays", "is deleted", "is changed on the forge"])(
  "opens the next pull request against the merged one's base, which %s",
  async (fate) => {
    const ready = await startWithForge();
    const { model, forge, repository } = ready;
    for (const branch of ["release-1", "release-2"]) repository.commit(branch, { VERSION: branch });
    model.script(write("a.md"), finish());
    const first = await ready.run("Fix it", { baseBranch: "release-1" });
    Object.assign(
      forge.pullRequests[0] ?? {},
      { state: "merged" },
      fate === "is changed on the forge" && { baseBranch: "release-2" },
    );
    if (fate === "is deleted") git(repository.path, "branch", "-D", "release-1");

    const next = await continueWith(ready, first.id, write("b.md"), finish());

    const base = { stays: "release-1", "is deleted": "main" }[fate] ?? "release-2";
    expect(forge.pullRequests[1]?.baseBranch).toBe(base);
    expect(repository.changedFiles(base, next.branch ?? "")).toEqual(["b.md"]);
  },
);

it("is not ready while the branch as a whole conflicts with the base, whatever it changes itself", async () => {
  const ready = await afterFirstRun();
  const { repository, branch, pull } = ready;
  const theirs = STARTER_FILES["src/app.ts"].replace("two", "deux");
  repository.commit("main", { "src/app.ts": theirs });
  repository.addEmptyCommits("main", 120);
  const reasons = [{ code: "conflict", params: { branch: "main", paths: ["src/app.ts"] } }];

  const idle = await continueWith(ready, ready.first.id, finish());
  const next = await continueWith(ready, idle.id, write("a.md"), finish());

  expect([idle.readiness, next.readiness]).toMatchObject([{ reasons }, { reasons }]);
  expect(pull.draft).toBe(true);

  const merge = git(
    repository.path,
    "commit-tree",
    "-m",
    "Merge",
    "-p",
    branch,
    "-p",
    "main",
    `${branch}^{tree}`,
  );
  git(repository.path, "update-ref", `refs/heads/${branch}`, merge);
  expect((await continueWith(ready, next.id, write("b.md"), finish())).readiness?.ready).toBe(true);
  expect(pull.draft).toBe(false);
});

it("is not ready when it changed nothing and its branch cannot be checked for conflicts", async () => {
  const { api, model, forge, first } = await afterFirstRun();
  const reply = hold(finish("Nothing to do."));
  model.script(reply);
  const { id } = await api.post(`/runs/${first.id}/continue`, { instructions: "Look again" });
  await reply.arrived;
  forge.token = "another";
  reply.release();

  expect(await api.ended(id)).toMatchObject({
    status: "failed",
    outcome: { summary: "Nothing to do." },
    readiness: {
      ready: false,
      reasons: [{ text: expect.stringContaining("could not be checked for conflicts") }],
    },
  });
});

it("keeps a person's lines when a rewind undoes the line next to them", async () => {
  const { api, model, repository, first, branch } = await afterFirstRun();
  const theirs = repository.read(branch, "src/app.ts").replace("= 3", "= 30");
  repository.commit(branch, { "src/app.ts": theirs });
  model.script(finish());

  const rewind = { writeId: await writeId(api, first.id, "src/app.ts"), instructions: "Undo it" };
  const next = await api.ended((await api.post(`/runs/${first.id}/rewind`, rewind)).id);

  expect(repository.read(branch, "src/app.ts")).toBe(theirs.replace("second", "two"));
  expect(next.readiness?.reasons).toMatchObject([{ code: "conflict" }]);
});

it("keeps a person's lines when it carries work over to a base whose history was rewritten", async () => {
  const ready = await startWithProject();
  const { api, model, repository } = ready;
  model.script(edit("src/app.ts", "one", "first"), ask());
  const { id } = await api.waiting((await ready.start()).id);
  await api.post(`/runs/${id}/cancel`);
  const theirs = STARTER_FILES["src/app.ts"].replace(/\d/g, "$&0");
  const tree = `${repository.commit("main", { "src/app.ts": theirs })}^{tree}`;
  git(
    repository.path,
    "update-ref",
    "refs/heads/main",
    git(repository.path, "commit-tree", "-m", "New", tree),
  );

  const next = await continueWith(ready, id, finish());

  expect(repository.read(next.branch ?? "", "src/app.ts")).toBe(theirs.replace("one = 10", "first = 1"));
  expect(next.readiness?.reasons).toMatchObject([{ code: "conflict" }]);
});

it("never commits on a branch that a person made, whatever its name", async () => {
  const ready = await afterFirstRun();
  const { repository, branch } = ready;
  git(repository.path, "branch", "-D", branch);
  repository.commit(branch, { "mine.md": "mine\n" }, "Mine");

  const next = await continueWith(ready, ready.first.id, write("a.md"), finish());

  expect(repository.log(branch)).toEqual(["Mine", "First commit"]);
  expect(repository.log(next.branch ?? "")).toEqual(["Follow up", "Mine", "First commit"]);
});

it.each([
  ["keeps a person's commits on the branch", "theirs.md", true],
  ["goes to a new branch, with no second pull request, when a person's commit conflicts", "a.md", false],
])("%s", async (_, theirFile, staysOnBranch) => {
  const { api, model, forge, repository, first, branch } = await afterFirstRun();
  const reply = hold(finish());
  model.script(write("a.md"), reply);
  const { id } = await api.post(`/runs/${first.id}/continue`, { instructions: "Follow up" });
  await reply.arrived;
  repository.commit(branch, { [theirFile]: "theirs\n" }, "Theirs");
  reply.release();

  const next = await api.ended(id);

  expect(next.branch === branch).toBe(staysOnBranch);
  expect(repository.read(branch, theirFile)).toBe("theirs\n");
  expect(repository.read(next.branch ?? "", "a.md")).toBe("a.md\n");
  expect(await notices(api, id)).toMatchObject(staysOnBranch ? [] : [{ code: "branch_conflict" }]);
  model.script(write("b.md"), finish());
  const last = await api.ended((await api.post(`/runs/${id}/continue`, { instructions: "More" })).id);
  expect(last.branch).toBe(next.branch);
  expect(forge.pullRequests).toHaveLength(1);
});

it("goes on top of a branch that is checked out locally", async () => {
  const local = createRepository(STARTER_FILES, { bare: false });
  const ready = await startWithProject({ project: { repository: { url: local.path } } });
  ready.model.script(write("a.md"), finish());
  const { id, branch = "" } = await ready.run("First");
  git(local.path, "checkout", "--quiet", branch);

  const next = await continueWith(ready, id, write("b.md"), finish());

  expect(local.log(next.branch ?? "")).toEqual(["Follow up", "First", "First commit"]);
  expect(local.log(branch)).toEqual(["First", "First commit"]);
  expect(git(local.path, "status", "--porcelain")).toBe("");
  expect(await notices(ready.api, next.id)).toMatchObject([{ code: "branch_checked_out" }]);
});
