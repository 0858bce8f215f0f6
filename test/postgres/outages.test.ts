import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { expect, it, onTestFinished, vi } from "vitest";
import { createProvider } from "../../src/projects/providers.ts";
import { changeRun } from "../../src/runs/change.ts";
import { createRunLog } from "../../src/runs/log.ts";
import { openStore } from "../../src/store/open.ts";
import { rotateKey } from "../../src/store/rotate-key.ts";
import { createWakeups } from "../../src/store/wakeups.ts";
import { startWithAgents } from "../agents/with-made-up.ts";
import { emptyDatabase, postgresEnv, SECRET_KEY } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { query } from "../support/postgres.ts";
import { startRidealong, startWithProject } from "../support/server.ts";
import { ask, finish, write } from "../support/steps.ts";

/** What PostgreSQL says to each connection as it shuts down. */
const GOODBYE = Buffer.from("E\0\0\0\x20SFATAL\0C57P01\0Mterminating\0\0");

/** The network between a process and its database. */
async function startLink(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const cuts = new Set<() => void>();
  const server = createServer({ noDelay: true }, (near) => {
    if (link.isDown) return void near.destroy();
    const far = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    const cut = () => {
      near.destroy();
      far.destroy();
    };
    cuts.add(cut);
    for (const socket of [near, far]) socket.on("error", cut).on("close", cut);
    near.on("data", (request) => {
      if (!link.cutsOnceAt || !request.includes(link.cutsOnceAt)) return void far.write(request);
      link.cutsOnceAt = "";
      cut();
    });
    far.on("data", (reply) => {
      if (link.losesCommitReplies && reply.includes("COMMIT")) cut();
      else if (link.endsNewConnections && reply.includes("server_version"))
        near.end(Buffer.concat([reply, GOODBYE]));
      else near.write(reply);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const link = {
    url: Object.assign(new URL(databaseUrl), { port: (server.address() as AddressInfo).port }).href,
    isDown: false,
    cutsOnceAt: "",
    losesCommitReplies: false,
    endsNewConnections: false,
    goDown() {
      link.isDown = true;
      for (const cut of cuts) cut();
    },
  };
  onTestFinished(() => {
    link.goDown();
    server.close();
  });
  return link;
}

it("answers 503 to reads and writes while the database is out of reach, and then finishes the run", async () => {
  const env = await postgresEnv();
  const link = await startLink(env.RIDEALONG_DATABASE_URL);
  const { api, model, start } = await startWithProject({
    env: { ...env, RIDEALONG_DATABASE_URL: link.url, RIDEALONG_LOG_LEVEL: "silent" },
  });
  const cutOff = hold(write("a.md"));
  model.script(cutOff);
  model.respond(() => finish());
  const { id } = await start();
  await cutOff.arrived;

  link.goDown();
  cutOff.release();
  const replies = [await api.send("GET", "/runs"), await api.send("POST", "/projects", { name: "Lost" })];
  link.isDown = false;

  expect(replies).toMatchObject(
    Array(2).fill({ status: 503, body: { detail: expect.stringContaining("database") } }),
  );
  expect(await api.ended(id)).toMatchObject({ status: "succeeded" });
  expect((await api.get("/projects")).items).toHaveLength(1);
});

it.each(["providers", "projects"])(
  "resumes an outside agent whose model request met an outage while %s were read",
  async (table) => {
    const env = await postgresEnv();
    const link = await startLink(env.RIDEALONG_DATABASE_URL);
    const { begin, holdReply, published } = await startWithAgents({
      env: { ...env, RIDEALONG_DATABASE_URL: link.url, RIDEALONG_LOG_LEVEL: "silent" },
    });
    const first = holdReply();
    const { id } = await begin(async ({ sh, ask, say }) => {
      await ask("First.");
      await ask("Second.");
      sh("echo a >a.md");
      say("Done.");
    });
    await first.arrived;

    link.cutsOnceAt = `from "${table}"`;
    first.release();
    await expect.poll(() => link.cutsOnceAt).toBe("");

    expect(await published(id)).toEqual({ "a.md": "a\n" });
  },
);

it("stores nothing with the old key, in a process that was cut off while the key was changed", async () => {
  const settings = { dataDir: tempDir(), databaseUrl: await emptyDatabase(), secretKey: SECRET_KEY };
  const link = await startLink(settings.databaseUrl);
  const store = await openStore({ ...settings, databaseUrl: link.url });
  onTestFinished(store.close);
  const addProvider = () =>
    store.transact((tx) => createProvider(tx, { name: "Late", kind: "anthropic", apiKey: "a-key" }, {}));

  link.goDown();
  // PostgreSQL takes a moment to notice that the connections have gone.
  await vi.waitFor(() => rotateKey(settings, `another-${SECRET_KEY}`), { timeout: 15_000 });
  link.isDown = false;

  await expect(addProvider()).rejects.toMatchObject({ said: { code: "database.key_changed" } });
  expect(await query(settings.databaseUrl, "select from providers")).toEqual([]);
});

it("survives a connection that the database ends in the same breath as it admits it", async () => {
  const link = await startLink(await emptyDatabase());
  const store = await openStore({ dataDir: tempDir(), databaseUrl: link.url, secretKey: SECRET_KEY });
  onTestFinished(store.close);
  // More than the pool has open, so that some need new connections.
  const readMany = () =>
    Promise.allSettled(Array.from({ length: 8 }, () => store.db.selectFrom("runs").select("id").execute()));

  link.endsNewConnections = true;
  const during = await readMany();
  link.endsNewConnections = false;

  expect(during).toContainEqual({ status: "rejected", reason: expect.objectContaining({ status: 503 }) });
  expect(await readMany()).toEqual(Array(8).fill({ status: "fulfilled", value: [] }));
});

it("does not repeat a commit whose reply was lost, and reads the run as the database has it", async () => {
  const env = await postgresEnv();
  const { api, model, start } = await startWithProject({ env });
  model.script(ask());
  const { id, createdBy } = await api.waiting((await start()).id);
  const link = await startLink(env.RIDEALONG_DATABASE_URL);
  const store = await openStore({ dataDir: tempDir(), databaseUrl: link.url, secretKey: SECRET_KEY });
  onTestFinished(store.close);
  const log = createRunLog(createWakeups());
  const before = await log.read(store, id);

  link.losesCommitReplies = true;
  const steering = store.transact((tx) =>
    changeRun(log, tx, id, () => [{ type: "steered", by: createdBy, text: "Once" }]),
  );

  await expect(steering).rejects.toMatchObject({
    status: 503,
    message: expect.stringContaining("may or may not"),
  });
  expect((await log.read(store, id)).steering).toHaveLength(1);

  // As when a standby that never received that commit takes over.
  await store.db.deleteFrom("events").where("seq", ">", before.seq).execute();
  expect(await log.read(store, id)).toEqual(before);
});

it("answers 507 when PostgreSQL says that its disk is full, and recovers", async () => {
  const url = await emptyDatabase();
  const { api } = await startRidealong({
    env: { RIDEALONG_DATABASE_URL: url, RIDEALONG_SECRET_KEY: SECRET_KEY },
  });
  await query(
    url,
    `create function refuse() returns trigger language plpgsql as 'begin raise disk_full; end';
     create trigger disk_is_full before insert on projects execute function refuse()`,
  );

  const refused = await api.send("POST", "/projects", { name: "Widgets" });
  await query(url, "drop trigger disk_is_full on projects");

  expect(refused).toMatchObject({
    status: 507,
    body: { detail: expect.stringContaining("Free some space") },
  });
  expect(await api.post("/projects", { name: "Widgets" })).toMatchObject({ name: "Widgets" });
});
