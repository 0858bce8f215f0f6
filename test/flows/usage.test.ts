import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Sqlite from "better-sqlite3";
import { expect, it, onTestFinished } from "vitest";
import { NO_USAGE } from "../../src/models/usage.ts";
import type { ProjectUsage } from "../../src/protocol/api/usage.ts";
import { openStore } from "../../src/store/open.ts";
import { usageOf } from "../../src/usage/report.ts";
import { stopClock } from "../support/clock.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { tempDir } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish, write, writeId } from "../support/steps.ts";

it("adds up by profile and person, says what it cannot price, and exports text as text", async () => {
  const ready = await startWithProject({ profile: { name: "=1+1", prices: { input: 100, output: 0 } } });
  const { api, model, projectId, profileId } = ready;
  const path = `/projects/${projectId}/usage`;
  const zoe = await addPerson(ready, { projectId, role: "editor", name: 'Zoë "Z", 李;@SUM(A1)' });
  const unpriced = await ready.createProfile({ name: "Local", model: "home-made" });
  model.respond(() => ({ ...finish(), usage: { input: 2_500, output: 500 } }));

  const deleted = await ready.run("Private words");
  const hers = await api.ended(
    (await zoe.api.post("/runs", { projectId, profileId, task: "-2+3\nMore" })).id,
  );
  const free = await ready.run("+cmd", { profileId: unpriced });
  await api.delete(`/runs/${deleted.id}`);

  expect(await api.get(path)).toMatchObject({
    costUsd: 0.5,
    runs: 3,
    tokens: 9_000,
    unpricedTokens: 3_000,
    unpricedModels: ["home-made"],
    profiles: [
      { name: "=1+1", costUsd: 0.5, runs: 2 },
      { name: "Local", costUsd: 0, runs: 1, unpricedTokens: 3_000 },
    ],
    people: [{ runs: 2 }, { id: zoe.id, costUsd: 0.25, runs: 1 }],
  });
  const csv = await fetch(`${ready.url}/api/v1${path}.csv`, { headers: { cookie: zoe.cookie } });
  const [day, admin] = [free.createdAt.slice(0, 10), free.createdBy.name];
  expect(
    Buffer.from(await csv.arrayBuffer())
      .toString()
      .split("\r\n"),
  ).toEqual([
    "\uFEFFday,run_id,title,person,profile,model,runs,cost_usd,tokens,unpriced_tokens,comments,comments_addressed,pull_request",
    `"${day}","${deleted.id}",,"${admin}","'=1+1","stand-in-large",1,0.25,3000,0,0,0,`,
    `"${day}","${hers.id}","'-2+3","Zoë ""Z"", 李;'@SUM(A1)","'=1+1","stand-in-large",1,0.25,3000,0,0,0,`,
    `"${day}","${free.id}","'+cmd","${admin}","Local","home-made",1,,3000,3000,0,0,`,
    "",
  ]);

  const periods = ["month=2030-13", "from=2030-02-30", "from=2030-02-02&to=2030-02-01", "from=2001-01-01"];
  for (const query of [...periods, "month=2030-01&to=2030-01-05"])
    expect([query, (await api.send("GET", `${path}?${query}`)).status]).toEqual([query, 422]);
});

it("tells what came of pull requests and comments with feedback off, and what it does not know", async () => {
  const clock = stopClock();
  const ready = await startWithFeedback();
  const { api, model, forge, projectId } = ready;
  const read = (): Promise<ProjectUsage> => api.get(`/projects/${projectId}/usage`);
  const reply = hold(write("b.md"));
  model.script(edit("src/app.ts", "two = 2", "two = 22"), reply, edit("src/app.ts", "two = 22", "two = 23"));
  const { id } = await ready.start();
  await reply.arrived;
  const on = { writeId: await writeId(api, id, "src/app.ts"), side: "new", body: "Change it." };
  for (const fields of [{ line: 2 }, { line: 1 }, { line: 3, kind: "question" }])
    await api.post(`/runs/${id}/comments`, { ...on, ...fields });
  reply.release();
  await api.ended(id);
  ready.work();
  await api.ended((await api.post(`/runs/${id}/continue`, { instructions: "More." })).id);
  await ready.openPullRequest();
  const last = await ready.openPullRequest();
  await api.delete(`/runs/${last.id}`);
  Object.assign(forge.pullRequests[2] ?? {}, { state: "merged" });
  Object.assign(forge.pullRequests[1] ?? {}, { state: "closed" });

  expect(await read()).toMatchObject({
    comments: { made: 2, addressed: 1 },
    pullRequests: { opened: 3, merged: 1, closed: 1, open: 1, unknown: 0, continuations: 1 },
  });
  const asked = forge.requests.length;
  await read();
  expect(forge.requests).toHaveLength(asked);

  forge.outage = true;
  clock.pass(61);
  expect((await read()).pullRequests).toMatchObject({ merged: 1, closed: 1, open: 0, unknown: 1 });
});

it("counts what format 1 spent on the day of each reply, whole or broken off", async () => {
  const dataDir = tempDir();
  cpSync(fileURLToPath(new URL("../fixtures/format-1", import.meta.url)), dataDir, { recursive: true });
  // The released data has no prices, so its first reply is given one, and a day in a later month.
  const old = new Sqlite(join(dataDir, "ridealong.db"));
  const runId = old
    .prepare(
      `update events set data = json_set(data, '$.costUsd', 0.25, '$.at', '2040-05-06T07:00:00.000Z')
       where (run_id, seq) = (select run_id, seq from events where data ->> 'type' = 'replied') returning run_id`,
    )
    .pluck()
    .get();
  const retry = {
    seq: 9_999,
    at: "2040-05-06T08:00:00.000Z",
    type: "model_retrying",
    spent: { usage: NO_USAGE, costUsd: 0.5 },
  };
  old
    .prepare("insert into events (run_id, seq, data) values (?, ?, ?)")
    .run(runId, retry.seq, JSON.stringify(retry));
  const projectId = String(old.prepare("select project_id from runs where id = ?").pluck().get(runId));
  old.close();

  const store = await openStore({ dataDir });
  onTestFinished(() => store.close());

  const day = { from: "2040-05-06", to: "2040-05-06" };
  expect(await usageOf(store, projectId, day)).toMatchObject({ costUsd: 0.75, runs: 0, unpricedTokens: 0 });
});
