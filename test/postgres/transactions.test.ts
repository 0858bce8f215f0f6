import { sql } from "kysely";
import { pino } from "pino";
import { expect, it, onTestFinished } from "vitest";
import { lockRun } from "../../src/runs/lock.ts";
import { lockName, lockRow } from "../../src/store/locks.ts";
import type { Reader } from "../../src/store/store.ts";
import { isolated } from "../../src/store/transaction.ts";
import { openStoreOf } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { ask, write } from "../support/steps.ts";

const logger = pino({ level: "silent" });
const put = ({ db }: Reader, key: string) => db.insertInto("meta").values({ key, value: "test" }).execute();
const keysIn = async ({ db }: Reader) =>
  (await db.selectFrom("meta").select("key").where("value", "=", "test").orderBy("key").execute()).map(
    ({ key }) => key,
  );

async function open(dataDir = tempDir()) {
  const store = await openStoreOf(dataDir);
  onTestFinished(store.close);
  return store;
}

function signal() {
  let give = () => {};
  const given = new Promise<void>((resolve) => {
    give = resolve;
  });
  return { give, given };
}

it("runs the loser of a deadlock again, even from isolated work, and follows each commit once", async () => {
  const store = await open();
  const holds = { a: signal(), b: signal() };
  const followed: string[] = [];
  const cross = (mine: "a" | "b", theirs: "a" | "b") =>
    store.transact(async (tx) => {
      tx.afterCommit(() => followed.push(mine));
      await isolated(tx, logger, async () => {
        await lockName(tx, mine);
        holds[mine].give();
        await holds[theirs].given;
        await lockName(tx, theirs);
        await put(tx, mine);
      });
    });

  await Promise.all([cross("a", "b"), cross("b", "a")]);

  expect([await keysIn(store), followed.sort()]).toEqual([
    ["a", "b"],
    ["a", "b"],
  ]);
});

it("runs the loser of a race for a key again, and isolates a conflict that is no race", async () => {
  const store = await open();

  const seen = await store.transact(async (tx) => {
    if ((await keysIn(tx)).includes("contested")) return "taken";
    await put(store, "contested");
    await put(tx, "contested");
    return "free";
  });
  await store.transact(async (tx) => {
    await isolated(tx, logger, async () => void (await put(tx, "contested")));
    await put(tx, "other");
  });

  expect([seen, await keysIn(store)]).toEqual(["taken", ["contested", "other"]]);
});

it("does not take a transaction for committed when its error was caught", async () => {
  const store = await open();

  const careless = store.transact(async (tx) => {
    await put(tx, "lost");
    await sql`select 1 / 0`.execute(tx.db).catch(() => {});
  });

  await expect(careless).rejects.toThrow("not committed");
});

it("takes a frozen transaction's locks away, and runs it again when it thaws", async () => {
  const store = await open();
  const [frozen, thawed] = [signal(), signal()];
  const order: string[] = [];
  const sleeper = store.transact(async (tx) => {
    await lockName(tx, "contested");
    await put(tx, "sleeper");
    tx.afterCommit(() => order.push("sleeper"));
    frozen.give();
    await thawed.given;
  });
  await frozen.given;

  await store.transact((tx) => lockName(tx, "contested"));
  order.push("other");
  thawed.give();
  await sleeper;

  expect([order, await keysIn(store)]).toEqual([["other", "sleeper"], ["sleeper"]]);
});

it("takes a run's steps while its project and another run are locked", async () => {
  const { api, model, dataDir, projectId, start } = await startWithProject({
    project: { maxConcurrentRuns: 2 },
  });
  const store = await open(dataDir);
  const step = hold(write("a.md"));
  model.script(ask(), step, ask());
  const other = await api.waiting((await start()).id);
  const { id } = await start();
  await step.arrived;
  let attempts = 0;

  await store.transact(async (tx) => {
    attempts++;
    await lockRun(tx, other.id);
    await lockRow(tx, "projects", projectId);
    step.release();
    const run = tx.db.selectFrom("runs").select("status").where("id", "=", id);
    await expect.poll(() => run.execute()).toEqual([{ status: "waiting" }]);
  });

  expect(attempts).toBe(1);
});
