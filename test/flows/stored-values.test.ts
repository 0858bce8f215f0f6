import { expect, it, onTestFinished } from "vitest";
import { openStoreOf } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { startWithProject } from "../support/server.ts";
import { finish } from "../support/steps.ts";

// The two databases differ in all of this by nature, and must not in Ridealong.

it("keeps any text, sorts it by its bytes, and counts in numbers", async () => {
  const { db, close } = await openStoreOf(tempDir());
  onTestFinished(close);
  const keys = [
    "\0",
    "\0\u0002",
    "\u0001",
    "\u0001\u0002",
    "\u0001\u0003",
    "B",
    "_",
    "a",
    "a\0b",
    "a-c",
    "ab",
    "é",
    "😀",
  ];
  const rows = db.selectFrom("meta").where("value", "=", "test");

  await db
    .insertInto("meta")
    .values(keys.map((key) => ({ key, value: "test" })).reverse())
    .execute();

  expect(await rows.select("key").orderBy("key").execute()).toEqual(keys.map((key) => ({ key })));
  expect(await rows.select(({ fn }) => fn.countAll().as("count")).execute()).toEqual([
    { count: keys.length },
  ]);
});

it("takes odd text in bodies, ids and queries without an error of its own", async () => {
  const { api, model, projectId, run } = await startWithProject();
  model.script(finish());
  const task = "Half a pair \ud83d, and an escape \u0001\u0002.";

  const { id } = await run(task);

  expect((await api.get(`/runs/${id}`)).task).toBe(task);
  for (const path of [
    "/runs/%00",
    "/runs/no-uuid",
    "/projects/a%00b",
    `/projects/${projectId}/memories/%00`,
  ]) {
    expect([path, (await api.send("GET", path)).status]).toEqual([path, 404]);
  }
  const odd = await api.send("POST", "/runs", { projectId, profileId: "\ud83d\0", task: "Odd" });
  expect(odd.status).toBe(404);
});
