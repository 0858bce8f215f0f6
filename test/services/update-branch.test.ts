import { afterAll, beforeAll, expect, it } from "vitest";
import { createRepository, git } from "../support/git.ts";
import { type Gitea, startGitea } from "../support/gitea.ts";
import { addMadeUpAgent } from "../support/outside-agents.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish } from "../support/steps.ts";
import { list, resolve, startWithBranch } from "../support/update-branch.ts";

let gitea: Gitea;

beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("brings a branch that is 120 commits behind, with a conflict, to where Gitea merges it", async () => {
  const widgets = await gitea.createRepository({ "list.txt": list() });
  const { api, model, projectId, run } = await startWithProject({
    project: { repository: widgets.repository },
  });
  const check = { name: "merged", command: "test -f new.md && grep -qx both list.txt", required: true };
  model.script(edit("list.txt", "two", "agent"), finish());
  const first = await run();

  const { path, commit, addEmptyCommits } = createRepository({});
  const withToken = ["-c", `http.extraHeader=Authorization: token ${widgets.repository.token}`];
  git(path, ...withToken, "fetch", widgets.repository.url, "+main:main");
  commit("main", { "list.txt": list({ two: "person" }), "new.md": "New\n" });
  addEmptyCommits("main", 119);
  git(path, ...withToken, "push", widgets.repository.url, "main");
  const isMergeable = async () =>
    (await gitea.api<{ mergeable: boolean }>("GET", `/repos/${widgets.path}/pulls/1`)).mergeable;
  await expect.poll(isMergeable).toBe(false);

  await api.put(`/projects/${projectId}/checks`, { checks: [check] });
  model.script(...resolve(), finish());
  const done = await api.ended((await api.post(`/runs/${first.id}/continue`, { updateBranch: true })).id);

  expect(done).toMatchObject({
    branch: first.branch,
    readiness: { ready: true },
    checks: [{ status: "passed" }],
  });
  await expect.poll(isMergeable, { timeout: 60_000 }).toBe(true);
  await widgets.merge(1);
  expect(await widgets.readFile("main", "list.txt")).toBe(list({ two: "both" }));
  expect(await widgets.pullRequests()).toMatchObject([{ state: "merged" }]);
});

it("has an outside agent resolve a conflict, and sends it back to markers that it left", async () => {
  const { api, branch, createProfile, first, markers, parents, repository, restart, tip, update } =
    await startWithBranch();
  const { agentId } = await addMadeUpAgent(api, async ({ sh, tool, prompt }) => {
    if (prompt.includes("still hold conflict markers"))
      sh("sed -i '/^[<=>]/d; /^person$/d; s/agent/both/' list.txt");
    else if (prompt.includes("list.txt: both sides"))
      sh("test -f new.md && test ! -f .env && sed -i '/^=/d' list.txt");
    await tool("report_outcome", { summary: "Resolved." });
  });
  const profileId = await createProfile({ name: "Outside", agentId });
  repository.commit("main", {
    "list.txt": list({ two: "person" }),
    "new.md": "New\n",
    ".env": "HOST=inside\n",
  });
  const head = tip();

  const done = await update(first, { updateBranch: true, profileId });

  expect(done).toMatchObject({ branch, readiness: { ready: true } });
  expect([parents(), markers()]).toEqual([[head, tip("main")], ""]);
  expect(repository.changedFiles("main", branch)).toEqual(["list.txt"]);
  expect(repository.read(branch, "list.txt")).toBe(list({ two: "both" }));
  expect(await api.changes(done.id)).toMatchObject([{ path: "list.txt", writes: [{}, {}] }]);

  await restart(() => repository.commit("main", { "newer.md": "Newer\n" }));
  expect(await update(done)).toMatchObject({ steps: 0, readiness: { ready: true } });
  expect(parents()[1]).toBe(tip("main"));
});
