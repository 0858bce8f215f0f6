import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Sqlite from "better-sqlite3";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startApp } from "../../src/app.ts";
import { readConfig } from "../../src/config.ts";
import type { Run } from "../../src/protocol/api/run.ts";
import { viewOf } from "../../src/protocol/api/view.ts";
import { RunEvent } from "../../src/protocol/run/events.ts";
import { fold } from "../../src/protocol/run/fold.ts";
import { MIGRATIONS } from "../../src/store/migrate.ts";
import { openStore } from "../../src/store/open.ts";
import {
  type Fixture,
  PLACEHOLDERS,
  startServices,
  swapInDatabase,
  swapInText,
} from "../fixtures/fixture.ts";
import { type ApiClient, createApiClient } from "../support/api-client.ts";
import { secretKeyIn } from "../support/data-folder.ts";
import { emptyDatabase } from "../support/database.ts";
import { feedbackOf } from "../support/feedback.ts";
import { git, tempDir } from "../support/git.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { finish, write } from "../support/steps.ts";

/** A server on a copy of a fixture, at the time when that was made, so that no deadline has passed. */
async function open(format: number) {
  const dataDir = tempDir();
  cpSync(fileURLToPath(new URL(`../fixtures/format-${format}`, import.meta.url)), dataDir, {
    recursive: true,
  });
  const json = readFileSync(join(dataDir, "fixture.json"), "utf8");
  const { madeAt, modelKey }: Fixture = JSON.parse(json);
  const model = await startModelServer({ apiKey: modelKey });
  const repository = join(tempDir(), "widgets.git");
  git(dataDir, "clone", "--quiet", "--bare", "widgets.bundle", repository);
  const { addresses, forge } = await startServices(repository, model);
  swapInDatabase(dataDir, PLACEHOLDERS, addresses);
  const fixture: Fixture = JSON.parse(swapInText(json, PLACEHOLDERS, addresses));
  Object.assign(forge, fixture.forge);

  const env = process.env.RIDEALONG_TEST_DATABASE === "postgres" ? await inPostgres(dataDir, format) : {};

  vi.useFakeTimers({ toFake: ["Date"], now: new Date(madeAt), shouldAdvanceTime: true });
  const app = await startApp(readConfig({ port: 0, dataDir }, { RIDEALONG_LOG_LEVEL: "error", ...env }));
  onTestFinished(async () => {
    await Promise.all([app.close(), model.close()]);
    vi.useRealTimers();
  });
  return {
    ...fixture,
    model,
    forge,
    admin: createApiClient(() => app.url, app.localToken),
    asReviewer: createApiClient(() => app.url, fixture.reviewer.token),
    changedOn: (branch = "") => git(repository, "diff", "--name-only", "main", branch).split("\n"),
  };
}

/** The same rows in a PostgreSQL database of that format, as a server of its time would have left them. */
async function inPostgres(dataDir: string, format: number) {
  const [databaseUrl, secretKey] = [await emptyDatabase(), secretKeyIn(dataDir)];
  const store = await openStore(
    { dataDir, databaseUrl, secretKey },
    { migrations: MIGRATIONS.slice(0, format) },
  );
  const file = new Sqlite(join(dataDir, "ridealong.db"));
  await store.db.deleteFrom("meta").execute();
  // In the order of their creation, each table follows those that it refers to.
  for (const table of file
    .prepare("select name from sqlite_schema where type = 'table' order by rowid")
    .pluck()
    .all()) {
    for (const row of file.prepare(`select * from "${table}"`).all())
      await store.db.insertInto(table).values(row).execute();
  }
  file.close();
  await store.close();
  return { RIDEALONG_DATABASE_URL: databaseUrl, RIDEALONG_SECRET_KEY: secretKey };
}

/** The log still folds to the run that is listed, and everything sealed beside it opens. */
async function readWhole(api: ApiClient, id: string) {
  const events = (await api.events(id)).map((event) => RunEvent.parse(event));
  const [run, state] = [await api.get(`/runs/${id}`), fold(undefined, events)];
  expect(run).toEqual(viewOf(state));
  const search = new URLSearchParams({ q: `${run.title} ${run.branch ?? ""} ${id}`, status: run.status });
  expect((await api.get(`/runs?${search}`)).items).toEqual([run]);
  if (run.contentsExpiredAt) return;
  for (const write of state.writes) await api.get(`/runs/${id}/diff?writeId=${write.id}`);
  for (const event of events) {
    if (event.type === "tool_returned")
      await api.get(`/runs/${id}/calls/${event.call.reply}/${event.call.index}`);
  }
}

const everyRun = async (api: ApiClient): Promise<Run[]> => (await api.get("/runs")).items;

it("has every type of event in the newest format's data", async () => {
  const { admin } = await open(MIGRATIONS.length);

  const logs = await Promise.all((await everyRun(admin)).map(({ id }) => admin.events(id)));

  const stored = new Set(logs.flat().map(({ type }) => type));
  const known = RunEvent.options.map(({ shape }) => shape.type.value);
  expect(known.filter((type) => !stored.has(type))).toEqual([]);
});

describe.each(MIGRATIONS.map((_, index) => index + 1))("data of format %i", (format) => {
  it("reads as it did when it was written", async () => {
    const { admin, reviewer, replies } = await open(format);

    for (const [path, reply] of Object.entries(replies))
      expect({ [path]: await admin.get(path) }).toMatchObject({ [path]: reply });
    for (const { id } of await everyRun(admin)) await readWhole(admin, id);
    const { email, password } = reviewer;
    expect(await admin.post("/session", { email, password })).toMatchObject({ email, isAdmin: false });
  });

  it("counts what its runs spent", async () => {
    const { admin } = await open(format);
    const all = await everyRun(admin);
    const from = all.map(({ createdAt }) => createdAt.slice(0, 10)).sort()[0];

    for (const projectId of new Set(all.map((run) => run.projectId))) {
      const runs = all.filter((run) => run.projectId === projectId);
      const sum = (amounts: number[]) => amounts.reduce((total, each) => total + each, 0);
      expect(await admin.get(`/projects/${projectId}/usage?from=${from}`)).toMatchObject({
        runs: runs.length,
        costUsd: expect.closeTo(sum(runs.map(({ costUsd }) => costUsd ?? 0)), 6),
        tokens: sum(runs.flatMap(({ usage }) => Object.values(usage))),
        pullRequests: { opened: new Set(runs.flatMap(({ pullRequest }) => pullRequest?.url ?? [])).size },
      });
    }
  });

  it("takes its waiting runs through to publishing", async () => {
    const { admin, asReviewer, model, runs, changedOn } = await open(format);
    model.respond(({ text }) => (text.includes("docs/later.md") ? finish() : write("docs/later.md")));
    const answer = async (api: ApiClient, id: string) =>
      api.post(`/runs/${id}/answers`, { questionId: (await api.get(`/runs/${id}`)).question.id, text: "A" });

    const { heldWrite } = await admin.get(`/runs/${runs.write}`);
    await asReviewer.post(`/runs/${runs.plan}/plan/approve`, { revision: 1 });
    await answer(asReviewer, runs.question);
    await asReviewer.post(`/runs/${runs.write}/held-write`, { id: heldWrite.id, decision: "allow" });
    await asReviewer.post(`/runs/${runs.cancelled}/publish`);
    await answer(admin, runs.rewound);

    const outcomes: [string, string, string[]][] = [
      [runs.plan, "succeeded", ["docs/later.md"]],
      [runs.question, "succeeded", ["docs/later.md", "notes.md"]],
      [runs.write, "succeeded", ["docs/a.md", "docs/later.md", "outside.md"]],
      [runs.cancelled, "cancelled", ["draft.md"]],
      [runs.rewound, "succeeded", ["docs/later.md", "early.md", "kept.md"]],
    ];
    for (const [id, status, files] of outcomes) {
      const run = await admin.ended(id);
      expect(run).toMatchObject({ status, publication: { status: "published" } });
      expect(changedOn(run.branch)).toEqual(files);
    }
    expect(model.requests.some(({ latest }) => latest.includes("Keep it short."))).toBe(true);
    expect(model.rejections).toEqual([]);
  });

  it("continues a pull request for a new mention, and not again for the old one", async () => {
    const { admin, hostedId, forge, model, changedOn } = await open(format);
    const feedback = feedbackOf(admin, hostedId);
    const [earlier] = await feedback.continuations();
    const number = earlier?.pullRequest?.number ?? 0;

    model.script(write("third.md"));
    model.respond(() => finish());
    forge.remarks.push({ number, by: "reviewer", body: "@ridealong A third.", at: new Date().toISOString() });
    await expect.poll(() => feedback.settle()).toHaveLength(2);

    const [, later] = await feedback.continuations();
    expect(later).toMatchObject({ status: "succeeded", pullRequest: { number } });
    expect(later?.task).toContain("A third.");
    expect(later?.task).not.toContain("Add a second.");
    expect(changedOn(later?.branch)).toEqual(["first.md", "second.md", "third.md"]);
  });
});
