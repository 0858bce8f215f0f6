import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished, vi } from "vitest";
import { startApp } from "../../src/app.ts";
import { readConfig } from "../../src/config.ts";
import { RunEvent } from "../../src/protocol/events.ts";
import { fold } from "../../src/protocol/fold.ts";
import { viewOf } from "../../src/protocol/view.ts";
import { MIGRATIONS } from "../../src/store/migrate.ts";
import { type Fixture, PLACEHOLDERS, swapInDatabase, swapInText } from "../fixtures/fixture.ts";
import { type ApiClient, createApiClient } from "../support/api-client.ts";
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
  const addresses = { repository: join(tempDir(), "widgets.git"), model: model.baseUrl };
  git(dataDir, "clone", "--quiet", "--bare", "widgets.bundle", addresses.repository);
  swapInDatabase(dataDir, PLACEHOLDERS, addresses);

  vi.useFakeTimers({ toFake: ["Date"], now: new Date(madeAt), shouldAdvanceTime: true });
  const app = await startApp(readConfig({ port: 0, dataDir }, { RIDEALONG_LOG_LEVEL: "error" }));
  onTestFinished(async () => {
    await Promise.all([app.close(), model.close()]);
    vi.useRealTimers();
  });
  const fixture: Fixture = JSON.parse(swapInText(json, PLACEHOLDERS, addresses));
  return {
    ...fixture,
    model,
    admin: createApiClient(() => app.url, app.localToken),
    asReviewer: createApiClient(() => app.url, fixture.reviewer.token),
    changedOn: (branch = "") => git(addresses.repository, "diff", "--name-only", "main", branch).split("\n"),
  };
}

/** The log still folds to the run that is listed, and everything sealed beside it opens. */
async function readWhole(api: ApiClient, id: string) {
  const events = (await api.events(id)).map((event) => RunEvent.parse(event));
  expect(await api.get(`/runs/${id}`)).toEqual(viewOf(fold(undefined, events)));
  for (const event of events) {
    if (event.type === "wrote") await api.get(`/runs/${id}/diff?writeId=${event.id}`);
    if (event.type === "tool_returned")
      await api.get(`/runs/${id}/calls/${event.call.reply}/${event.call.index}`);
  }
}

it.each(MIGRATIONS.map((_, index) => index + 1))(
  "reads all the data of format %i, and takes its waiting runs through to publishing",
  async (format) => {
    const { admin, asReviewer, reviewer, model, runs, replies, changedOn } = await open(format);

    for (const [path, reply] of Object.entries(replies))
      expect({ [path]: await admin.get(path) }).toMatchObject({ [path]: reply });
    for (const id of Object.values(runs)) await readWhole(admin, id);
    const { email, password } = reviewer;
    expect(await admin.post("/session", { email, password })).toMatchObject({ email, isAdmin: false });

    model.respond(({ text }) => (text.includes("docs/later.md") ? finish() : write("docs/later.md")));
    const { question } = await admin.get(`/runs/${runs.question}`);
    const { heldWrite } = await admin.get(`/runs/${runs.write}`);
    await asReviewer.post(`/runs/${runs.plan}/plan/approve`, { revision: 1 });
    await asReviewer.post(`/runs/${runs.question}/answers`, { questionId: question.id, text: "A" });
    await asReviewer.post(`/runs/${runs.write}/held-write`, { id: heldWrite.id, decision: "allow" });
    await asReviewer.post(`/runs/${runs.cancelled}/publish`);

    const outcomes: [string, string, string[]][] = [
      [runs.plan, "succeeded", ["docs/later.md"]],
      [runs.question, "succeeded", ["docs/later.md", "notes.md"]],
      [runs.write, "succeeded", ["docs/a.md", "docs/later.md", "outside.md"]],
      [runs.cancelled, "cancelled", ["draft.md"]],
    ];
    for (const [id, status, files] of outcomes) {
      const run = await admin.ended(id);
      expect(run).toMatchObject({ status, publication: { status: "published" } });
      expect(changedOn(run.branch)).toEqual(files);
    }
    expect(model.requests.some(({ latest }) => latest.includes("Keep it short."))).toBe(true);
    expect(model.rejections).toEqual([]);
  },
);
