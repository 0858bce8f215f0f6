import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, tempDir } from "../support/git.ts";
import { call, calls, hold } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { edit, finish, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

const changed = ({ sections }) =>
  sections.flat().flatMap(({ kind, text }) => (kind === "context" ? [] : `${kind} ${text}`));

test("Seen is each person's own, goes by content, carries into a continuation, and is on the receipt", async () => {
  const server = await startWithForge();
  const { api, model, forge, projectId } = server;
  const ada = await addPerson(server, { projectId, role: "viewer", name: "Ada" });
  const turns = [edit("a.txt", "one", "two"), edit("a.txt", "two", "one"), finish()].map(hold);
  model.script(write("a.txt", "one\n"), write("b.txt"), write(".env", "A=1\n"), ...turns);
  const { id } = await server.start();
  const seen = async (runId: string, who = ada.api) =>
    (await who.get(`/runs/${runId}/changes?scope=branch`)).items.map(({ path, seen }) => `${path} ${seen}`);
  const mark = async (path: string, more = {}) =>
    ada.api.send("POST", `/runs/${id}/seen`, { writeId: await writeId(api, id, path), ...more });

  await turns[0]?.arrived;
  await Promise.all([mark("a.txt"), mark("a.txt"), mark("b.txt")]);
  await mark("b.txt", { seen: false });
  expect((await mark(".env")).body.code).toBe("version.only_attempted");
  expect((await ada.api.send("POST", `/runs/${id}/seen`, { writeId: "none" })).status).toBe(404);
  expect(await seen(id)).toEqual(["a.txt current", "b.txt never", ".env never"]);
  expect(await seen(id, api)).toContain("a.txt never");
  turns[0]?.release();
  await turns[1]?.arrived;
  expect(await seen(id)).toContain("a.txt earlier");
  for (const turn of turns) turn.release();
  await api.ended(id);
  expect(forge.pullRequests[0]?.body).toContain(
    "### Seen in final form\n- a.txt: Ada\n\n### Seen by nobody in final form\n- b.txt\n",
  );

  await mark("b.txt");
  await server.restart();
  model.script(edit("a.txt", "one", "three"), finish());
  const next = await api.ended((await api.post(`/runs/${id}/continue`, { instructions: "More." })).id);
  expect((await seen(next.id)).sort()).toEqual(["a.txt earlier", "b.txt current"]);
  expect(forge.pullRequests[0]?.body).toContain(
    "### Seen in final form\n- b.txt: Ada\n\n### Seen by nobody in final form\n- a.txt",
  );
});

test("the whole branch holds every run's work and people's commits, without the base's or what is hidden", async () => {
  const { api, model, repository, run, restart } = await startWithProject();
  const move = call("move_file", { from: "README.md", to: "docs/README.md" });
  model.script(write("gone.txt"), edit("src/app.ts", "= 1", "= 10"), move, finish());
  const first = await run();
  const branch = first.branch ?? "";
  repository.commit(branch, { "by-hand.txt": "Mine.\n", ".env": "A=1\n" });
  const fork = git(repository.path, "rev-parse", "main").trim();
  repository.commit("main", { "elsewhere.txt": "Not this branch's.\n" });
  model.script(edit("src/app.ts", "= 2", "= 20"), call("delete_file", { path: "gone.txt" }), finish());
  const { id } = await api.ended(
    (await api.post(`/runs/${first.id}/continue`, { instructions: "More." })).id,
  );
  await restart();

  const { items } = await api.get(`/runs/${id}/changes?scope=branch`);
  expect(items.toSorted((a, b) => a.path.localeCompare(b.path))).toMatchObject([
    { path: "by-hand.txt", status: "added", additions: 1, writes: [] },
    { path: "docs/README.md", from: "README.md", status: "renamed", additions: 0 },
    { path: "src/app.ts", status: "modified", additions: 2, deletions: 2, writes: [{ cause: "call" }, {}] },
  ]);
  const diff = await api.get(`/runs/${id}/diff?scope=branch&writeId=${await writeId(api, id, "src/app.ts")}`);
  expect(changed(diff).slice(2)).toEqual(["added const one = 10;", "added const two = 20;"]);
  expect(changed(await api.get(`/runs/${id}/diff?scope=branch&path=by-hand.txt`))).toEqual(["added Mine."]);
  await api.post(`/runs/${id}/seen`, { path: "by-hand.txt" });
  expect((await api.get(`/runs/${id}/changes?scope=branch`)).items).toContainEqual(
    expect.objectContaining({ path: "by-hand.txt", seen: "current" }),
  );

  const clone = tempDir();
  git(clone, "clone", "--quiet", repository.path, "work");
  const work = join(clone, "work");
  git(work, "checkout", "--quiet", fork);
  writeFileSync(join(clone, "patch"), (await api.send("GET", `/runs/${id}/patch?scope=branch`)).text);
  git(work, "apply", "--index", "../patch");
  expect(git(work, "diff", "--name-only", `origin/${branch}`).trim()).toBe(".env");
});

test("any file but a hidden one can be found and read, masked, and only a picture is served as one", async () => {
  const token = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
  const png = Buffer.from("89504e470d0a1a0a00", "hex");
  const files = {
    ...STARTER_FILES,
    ".env": "A=1\n",
    ".gitattributes": "made/** linguist-generated\n",
    "env.ts": `const token = "${token}";\n`,
    "logo.png": png,
    "page.png": "<script>alert(1)</script>",
  };
  const { api, model, run } = await startWithProject({ files });
  const marksItself = { path: "src/.gitattributes", content: "* linguist-generated\n" };
  model.script(calls(["write_file", marksItself]), write("made/a.ts"), write("src/b.ts"), finish());
  const { id } = await run();
  const ask = (query: string) => api.send("GET", `/runs/${id}/${query}`);

  expect((await ask("files?q=ENV")).body.items).toEqual([{ path: "env.ts" }]);
  const { lines } = (await ask("diff?path=env.ts&context=true")).body;
  expect(lines).toEqual([expect.stringContaining("const token")]);
  expect(lines[0]).not.toContain(token);
  for (const path of [".env", "absent", "src", "../README.md"])
    expect((await ask(`diff?path=${path}&context=true`)).body.code).toBe("version.no_such_file");
  expect(changed((await ask("diff?path=README.md&scope=branch&from=.env")).body)).not.toContain(
    "removed A=1",
  );
  expect((await ask("diff")).body.code).toBe("version.not_named");
  expect((await ask("diff?path=README.md&since=abc")).body.code).toBe("version.unknown_content");
  expect((await ask("image?path=logo.png")).headers.get("content-type")).toBe("image/png");
  expect((await ask("image?path=page.png")).status).toBe(404);
  expect((await api.changes(id)).map(({ writes }) => writes[0]?.generated)).toEqual([
    undefined,
    true,
    undefined,
  ]);
});
