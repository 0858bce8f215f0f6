import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Run } from "../../src/protocol/api/run.ts";
import { clientEnv, runCli } from "../support/cli.ts";
import { call, fail, hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish, notices, propose, write, writeId } from "../support/steps.ts";
import { list, resolve, startWithBranch } from "../support/update-branch.ts";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const reasons = ({ readiness }: Run) => readiness?.reasons.map(({ code }) => code);
const remove = (path: string) => call("delete_file", { path });

it.each([
  ["github", 120],
  ["gitlab", 120],
  ["bitbucket", 2_100],
] as const)(
  "brings a branch with a conflict up to date on %s, from %i commits behind",
  async (kind, behind) => {
    const { api, branch, first, forge, inRepository, model, parents, repository, tip, update } =
      await startWithBranch({ forge: kind });
    repository.commit("main", {
      "list.txt": list({ two: "person", nine: `token = "${TOKEN}"` }),
      "new.md": `${TOKEN}\n`,
    });
    repository.addEmptyCommits("main", behind);
    const head = repository.commit(branch, { "person.md": "Mine\n" });
    model.script(finish());
    const stale = await update(first, { instructions: "Look again" });
    expect(stale).toMatchObject({
      readiness: { reasons: [{ code: "conflict" }] },
      pullRequest: { draft: true },
    });

    const asked = model.requests.length;
    const marked = `<<<<<<< agent-${first.id.slice(0, 8)}\nagent\n=======\nperson\n>>>>>>> base\n`;
    model.script(edit("list.txt", marked, "both\n"), finish());
    const done = await update(stale);

    expect(model.requests[asked]?.latest).toContain("- list.txt: both sides changed the same lines");
    expect(done).toMatchObject({
      branch,
      readiness: { ready: true },
      pullRequest: { number: 1, draft: false },
    });
    expect(parents()).toEqual([head, tip("main")]);
    expect(repository.changedFiles("main", branch)).toEqual(["list.txt", "person.md"]);
    expect(repository.read(branch, "list.txt")).toBe(list({ two: "both", nine: `token = "${TOKEN}"` }));
    expect(inRepository("merge-tree", "--write-tree", "main", branch)).toBe(tip(`${branch}^{tree}`));
    expect(await api.changes(done.id)).toMatchObject([{ path: "list.txt", additions: 1, deletions: 5 }]);
    expect(forge.pullRequests).toMatchObject([
      { body: expect.stringContaining("Resolved a conflict in list.txt") },
    ]);
  },
);

it("merges cleanly with no model and no plan, once, and keeps notes and comments in their place", async () => {
  const { api, branch, first, forge, model, parents, profileId, repository, tip, update } =
    await startWithBranch();
  await api.patch(`/profiles/${profileId}`, { reviewPlan: true });
  const anchor = { writeId: await writeId(api, first.id, "list.txt"), side: "new", line: 2 };
  await api.post(`/runs/${first.id}/comments`, { ...anchor, body: "Why?" });
  const base = repository.commit("main", {
    "list.txt": null,
    "moved.txt": `Title\n${list({ nine: "person" })}`,
    ".env": `TOKEN=${TOKEN}\n`,
    link: { link: "moved.txt" },
    "run.sh": { executable: "true\n" },
    vendor: { submodule: "1".repeat(40) },
  });
  const [head, asked] = [tip(), model.requests.length];

  const merged = await update();
  const again = await update(merged);

  expect(model.requests).toHaveLength(asked);
  expect([merged, again]).toMatchObject(Array(2).fill({ status: "succeeded", readiness: { ready: true } }));
  expect(parents()).toEqual([head, base]);
  expect(repository.log(branch)[0]).toBe(`Merge main into ${branch}`);
  expect(repository.changedFiles("main", branch)).toEqual(["moved.txt"]);
  expect(await api.changes(merged.id)).toEqual([]);
  for (const { id } of [merged, again])
    expect((await api.get(`/runs/${id}/changes?scope=branch`)).items).toMatchObject([
      { path: "moved.txt", additions: 1, deletions: 1 },
    ]);
  expect(await notices(api, again.id)).toMatchObject([{ code: "up_to_date" }]);
  expect(forge.pullRequests[0]?.body).toContain(`Merged main at ${base.slice(0, 12)}, with no conflict`);

  const next = await update(again, {});
  expect(await api.comments(next.id)).toMatchObject([
    { place: { path: "moved.txt", line: 3, outdated: false } },
  ]);
});

it("lets required checks, open comments and unfinished work decide the verdict of a clean merge", async () => {
  const { api, first, model, projectId, repository, update } = await startWithBranch();
  const anchor = { writeId: await writeId(api, first.id, "list.txt"), side: "new", line: 2 };
  await api.post(`/runs/${first.id}/comments`, { ...anchor, body: "Not this." });
  const partial = call("report_outcome", { summary: "Half.", status: "partial" });
  model.script(write("a.md"), partial, partial);
  const half = await update(first, {});
  await api.put(`/projects/${projectId}/checks`, {
    checks: [{ name: "t", command: "false", required: true }],
  });
  repository.commit("main", { "list.txt": list({ nine: "person" }) });
  const asked = model.requests.length;

  const merged = await update(half);

  expect(model.requests).toHaveLength(asked);
  expect(reasons(merged)).toEqual(["unfinished", "open_comment", expect.stringMatching(/^check_/)]);
  expect(merged).toMatchObject({ publication: { status: "published" }, pullRequest: { draft: true } });

  await api.post(`/runs/${merged.id}/ready`);
  expect(reasons(await update(merged))).toEqual(["open_comment"]);
});

it("keeps an open comment on its line through a conflict there, from the command line", async () => {
  const { api, clash, first, model, ...server } = await startWithBranch();
  const anchor = { writeId: await writeId(api, first.id, "list.txt"), side: "new", line: 2 };
  await api.post(`/runs/${first.id}/comments`, { ...anchor, body: "Not this." });
  clash();
  const runs = (...args: string[]) => runCli(["runs", "continue", ...args], { env: clientEnv(server) });
  const stale = await runs(first.id, "--json");
  expect(stale.stderr).toMatch(/Merge its base: .*--update-branch/);
  model.script(...resolve({ two: "person\nagent" }), finish());

  const { stdout, stderr } = await runs(JSON.parse(stale.stdout).id, "--update-branch", "--json");

  expect(stderr).toMatch(/Merging main at \w{7} into .*, with conflicts in list.txt/);
  expect(reasons(JSON.parse(stdout))).toEqual(["open_comment"]);
  expect(await api.comments(JSON.parse(stdout).id)).toMatchObject([{ place: { line: 3, outdated: false } }]);
});

it("marks every kind of conflict in its file, and leaves look-alike lines alone", async () => {
  const doc = (word: string) => `Example\n=======\n<<<<<<< HEAD\n>>>>>>> main\n\n\n\n${word}\n`;
  const { api, branch, first, model, repository, update } = await startWithBranch({
    files: {
      "crlf.txt": "a\r\nb\r\n",
      "doc.md": doc("old"),
      "gone.txt": "kept\nold",
      "dropped.txt": "old\n",
      "both.txt": "a file that each side renames\n",
    },
  });
  repository.commit(branch, {
    "crlf.txt": "a\r\nours\r\n",
    "doc.md": doc("ours"),
    "gone.txt": "kept\nours",
    "dropped.txt": null,
    "added.txt": "ours\n",
    "both.txt": null,
    "ours.txt": "a file that each side renames\n",
    thing: "a file\n",
    "mode.sh": "true\n",
  });
  repository.commit("main", {
    "crlf.txt": "a\r\ntheirs\r\n",
    "doc.md": doc("theirs"),
    "gone.txt": null,
    "dropped.txt": "theirs\n",
    "added.txt": "theirs\n",
    "both.txt": null,
    "theirs.txt": "a file that each side renames\n",
    "thing/inside.txt": "a folder\n",
    "mode.sh": { executable: "true\n" },
  });
  const aside = `thing~agent-${first.id.slice(0, 8)}`;
  model.script(
    ...["gone.txt", "dropped.txt", "theirs.txt", aside].map(remove),
    ...[write("added.txt"), write("ours.txt"), write("mode.sh"), write("crlf.txt", "a\nboth\n")],
    write("doc.md", doc("ours\n=======\ntheirs")),
    finish(),
    write("doc.md", doc("both")),
    finish(),
  );

  const done = await update();

  const events = await api.events(done.id);
  const { conflicts = [] } = events.find((event) => event.type === "workspace_opened") ?? {};
  expect(Object.fromEntries(conflicts.map(({ path, kind }) => [path, kind]))).toEqual({
    "added.txt": "lines",
    "crlf.txt": "lines",
    "doc.md": "lines",
    "dropped.txt": "deleted_on_branch",
    "gone.txt": "deleted_on_base",
    "mode.sh": "misplaced",
    "ours.txt": "misplaced",
    "theirs.txt": "misplaced",
    [aside]: "misplaced",
  });
  expect(events.filter(({ type }) => type === "sent_back")).toMatchObject([{ paths: ["doc.md"] }]);
  expect(done.readiness?.ready).toBe(true);
  expect(repository.read(branch, "crlf.txt")).toBe("a\r\nboth\r\n");
  expect(repository.read(branch, "doc.md")).toBe(doc("both"));
});

it("ends in conflict, with no model and no push, over files that the agent may not or cannot resolve", async () => {
  const filesOf = (side: string, digit: string) => ({
    ".env": `${side}\n`,
    "locked/a.txt": `${side}\n`,
    "image.png": Buffer.from(`\0${side}`),
    link: { link: side },
    "large.psd": `oid sha256:${digit}\n`,
    vendor: { submodule: digit.repeat(40) },
  });
  const { api, branch, model, projectId, repository, tip, update } = await startWithBranch({
    files: { ...filesOf("old", "1"), ".gitattributes": "*.psd filter=lfs\n" },
  });
  const rule = { name: "Locked", type: "protected_path", action: "block", files: ["locked"] };
  await api.put(`/projects/${projectId}/rules`, { rules: [rule] });
  const head = repository.commit(branch, { ...filesOf("ours", "2"), "prod.env": "ours\n" });
  repository.commit("main", { ...filesOf("theirs", "3"), "prod.env/a": "theirs\n" });
  const asked = model.requests.length;

  const done = await update();

  const paths = [...Object.keys(filesOf("", "")), "prod.env"].sort();
  expect((await notices(api, done.id))[0]).toMatchObject({ code: "merge_by_hand", paths });
  expect(done).toMatchObject({
    readiness: { reasons: [{ code: "conflict" }] },
    pullRequest: { draft: true },
  });
  expect([tip(), model.requests.length]).toEqual([head, asked]);
});

it("pushes no marker, however a run ends and whatever follows it", async () => {
  const { api, branch, clash, first, goOn, markers, model, parents, repository, tip, update } =
    await startWithBranch({ work: [edit("list.txt", "two", "agent"), write("b.txt", "agent\n")] });
  const head = tip();
  clash();
  repository.commit("main", { "b.txt": "person\n" });
  const unpushed = { publication: { status: "failed", code: "delivery.markers_left" } };

  model.script(finish(), finish(), finish());
  const ignored = await update();
  expect(ignored).toMatchObject({ ...unpushed, readiness: { reasons: [{ code: "conflict" }] } });

  model.script(...resolve(), call("move_file", { from: "b.txt", to: "c.txt" }), fail(400));
  const failed = await update(ignored, { instructions: "Go on" });
  expect(failed).toMatchObject({ status: "failed", publication: { params: { paths: ["c.txt"] } } });

  const reply = hold(finish());
  model.script(write("d.txt"), reply);
  const cancelled = await goOn(failed, { instructions: "Go on" });
  await reply.arrived;
  await api.post(`/runs/${cancelled.id}/cancel`);
  await api.post(`/runs/${cancelled.id}/publish`);
  expect(await api.ended(cancelled.id)).toMatchObject(unpushed);
  expect(tip()).toBe(head);

  const base = repository.commit("main", { "later.txt": "Later\n" });
  model.script(write("c.txt", "both\n"), finish());
  const done = await update(cancelled, { instructions: "Finish" });
  expect(done).toMatchObject({ readiness: { ready: true }, pullRequest: { draft: false } });
  expect(parents()).toEqual([head, base]);
  expect(repository.changedFiles("main", branch)).toEqual(["b.txt", "c.txt", "d.txt", "list.txt"]);
  expect(repository.read(branch, "list.txt")).toBe(list({ two: "both" }));

  // Going back to before a resolution brings its markers back.
  const rewind = { writeId: await writeId(api, done.id, "c.txt"), instructions: "Otherwise" };
  model.script(call("report_outcome", { summary: "No.", status: "blocked" }));
  expect(await api.ended((await api.post(`/runs/${done.id}/rewind`, rewind)).id)).toMatchObject(unpushed);
  expect(markers()).toBe("");
  expect((await api.get(`/runs/${first.id}`)).pullRequest.draft).toBe(true);
});

it("holds resolutions to the plan, and makes the merge again after a restart that lost the cache", async () => {
  const { api, branch, clash, dataDir, first, goOn, model, profileId, repository, restart } =
    await startWithBranch();
  await api.patch(`/profiles/${profileId}`, { reviewPlan: true });
  clash();
  model.script(...resolve(), propose({ summary: "Resolve", steps: [{ title: "Resolve" }] }));
  const { id } = await goOn(first);
  await api.waiting(id);
  expect(await api.changes(id)).toEqual([]);

  await restart(() => rmSync(join(dataDir, "repositories"), { recursive: true }));
  const comment = { path: "list.txt", side: "new", line: 1, body: "Why?", kind: "question" };
  const asked = await api.post(`/runs/${id}/comments`, comment);
  await api.post(`/runs/${id}/comments/${asked.id}/resolve`);
  model.script(...resolve(), finish());
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });

  expect((await api.ended(id)).readiness?.ready).toBe(true);
  expect(repository.read(branch, "list.txt")).toBe(list({ two: "both" }));
});

it("takes unpublished work along, and marks where that conflicts", async () => {
  const { api, branch, first, goOn, model, repository, update } = await startWithBranch();
  const reply = hold(finish());
  model.script(edit("list.txt", "eight", "unpublished"), write("a.md"), reply);
  const cancelled = await goOn(first, { instructions: "More" });
  await reply.arrived;
  await api.post(`/runs/${cancelled.id}/cancel`);
  repository.commit("main", { "list.txt": list({ eight: "person" }) });
  model.script(...resolve({ two: "agent", eight: "both" }), finish());

  const done = await update(cancelled);

  expect(model.requests.at(-2)?.latest).toMatch(/<<<<<<< agent-.*\n.*unpublished\n.*=======\n.*person\n/);
  expect(reasons(done)).toEqual(["unfinished"]);
  expect(repository.changedFiles("main", branch)).toEqual(["a.md", "list.txt"]);
});

it("pauses a clean merge, and resumes it with no model", async () => {
  const { api, first, goOn, model, repository } = await startWithBranch();
  const asked = model.requests.length;
  repository.commit("main", { "new.md": "New\n" });
  const { id } = await goOn(first);
  await api.post(`/runs/${id}/pause`);
  expect((await api.waiting(id)).waitingFor).toBe("pause");

  await api.post(`/runs/${id}/resume`);

  expect((await api.ended(id)).publication?.status).toBe("published");
  expect(model.requests).toHaveLength(asked);
});

it("updates a branch by itself when it conflicts, once for each commit, and up to the cap", async () => {
  const { api, branch, clash, feedback, model, parents, repository, say, tip } = await startWithBranch();
  const settle = () => feedback.settle({ updateBranch: true, maxContinuations: 2 });
  await feedback.enable();
  repository.commit("main", { "new.md": "New\n" });
  expect(await settle()).toEqual([]);
  await feedback.check();
  const [head, base] = [tip(), clash()];
  expect(await feedback.check()).toEqual([]);

  model.script(...resolve(), finish());
  expect(await settle()).toMatchObject([{ task: `Merge main into ${branch}`, readiness: { ready: true } }]);
  expect(parents()).toEqual([head, base]);

  await feedback.check();
  for (const side of [branch, "main"]) repository.commit(side, { "a.png": Buffer.from(`\0${side}`) });
  say("@ridealong Add b.md");
  model.script(write("b.md"), finish());
  const [, second] = await settle();
  expect(await notices(api, second?.id ?? "")).toContainEqual(
    expect.objectContaining({ code: "merge_by_hand" }),
  );
  expect(repository.read(branch, "b.md")).toBe("b.md\n");
  expect(await settle()).toHaveLength(2);

  const more = { updateBranch: true, maxContinuations: 5 };
  expect(await feedback.settle(more)).toHaveLength(3);
  repository.commit("main", { "newer.md": "Newer\n" });
  expect(await feedback.settle(more)).toHaveLength(3);
});

it("refuses to update a run that has no branch", async () => {
  const { api, model, run } = await startWithProject();
  model.script(finish());
  const { id } = await run();

  const reply = await api.send("POST", `/runs/${id}/continue`, { updateBranch: true });

  expect(reply).toMatchObject({ status: 409, body: { code: "continue.no_branch" } });
});
