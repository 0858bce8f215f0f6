import assert from "node:assert/strict";
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { join } from "node:path";
import { readConfig } from "../src/config.ts";
import type { Run } from "../src/protocol/api/run.ts";
import { openStore } from "../src/store/open.ts";
import { listRun } from "../src/store/run-list.ts";
import type { Tx } from "../src/store/store.ts";
import { addPerson } from "../test/support/people.ts";
import { startCluster } from "../test/support/postgres.ts";
import { type Row, time, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { openProject, startRun, succeeded } from "./rig/project.ts";
import { startServer } from "./rig/server.ts";

const RUNS = 50_000;
const AT_ONCE = 500;
const TARGET_MS = 100;
/** Words in a task, in turn: mostly a sentence or a paragraph, and one in ten a page. */
const LENGTHS = [8, 12, 15, 20, 25, 30, 40, 60, 90, 300];
const LETTERS = "eeeettaaooiinnsshrrdlcumwfgypbvk";
const VOCABULARY = Array.from({ length: 5_000 }, (_, n) =>
  [...bytesOf(n, 3 + (n % 7))].map((byte) => LETTERS[byte % LETTERS.length]).join(""),
);

/** Searches of 50,000 runs, through the API. One that finds less than a page has to read every run. */
export async function measure(bench: Bench): Promise<Row[]> {
  const cluster = await startCluster();
  bench.defer(cluster.stop);
  const postgres = {
    RIDEALONG_DATABASE_URL: await cluster.createDatabase(),
    RIDEALONG_SECRET_KEY: randomBytes(32).toString("hex"),
  };
  return [...(await measureOn(bench, "SQLite", {})), ...(await measureOn(bench, "PostgreSQL", postgres))];
}

async function measureOn(bench: Bench, data: string, env: Record<string, string>): Promise<Row[]> {
  const project = await openProject(bench, { server: await startServer(bench, { data, env }) });
  const id = await startRun(
    project,
    project.model.play(() => undefined),
  );
  await succeeded(project, id);
  await project.server.stop();
  const store = await openStore(readConfig({ dataDir: join(bench.dir, data) }, env));
  for (let from = 0; from < RUNS; from += AT_ONCE) await store.transact((tx) => addCopies(tx, id, from));
  await store.close();

  const server = await startServer(bench, { data, env });
  const editor = await addPerson(server, { projectId: project.id, role: "editor" });
  const search = (
    q: string,
    expected: number,
    { api }: Pick<typeof server, "api"> = server,
  ): Promise<number[]> =>
    time(20, async () =>
      assert.equal((await api.get(`/runs?q=${encodeURIComponent(q)}`)).items.length, expected),
    );
  const rows = [
    timing(`${data}, 50,000 runs: a search for a common word`, await search("improve", 50), TARGET_MS),
    timing("Two words that only the oldest has", await search("improve #1", 1), TARGET_MS),
    timing("A word that none has", await search("esperanto", 0), TARGET_MS),
    timing("The same for an editor", await search("esperanto", 0, editor), TARGET_MS),
  ];
  await server.stop();
  return rows;
}

/** Copies of a real run's row, each with its own task, branch and pull request. The list reads no log. */
async function addCopies(tx: Tx, original: string, from: number): Promise<void> {
  const row = await tx.db.selectFrom("runs").selectAll().where("id", "=", original).executeTakeFirstOrThrow();
  for (let n = from; n < from + AT_ONCE; n++) {
    const [id, length] = [randomUUID(), LENGTHS[n % LENGTHS.length] ?? 0];
    const picks = bytesOf(n, 2 * length);
    const words = Array.from(
      { length },
      (_, at) => VOCABULARY[picks.readUInt16BE(2 * at) % VOCABULARY.length],
    );
    const run: Run = {
      ...JSON.parse(row.view),
      id,
      createdAt: new Date(Date.parse(row.created_at) + n).toISOString(),
      task: `Improve ${words.join(" ")}`,
      title: words.slice(0, 6).join(" "),
      branch: `ridealong/${words.slice(0, 4).join("-")}-${id.slice(0, 8)}`,
      pullRequest: { number: n + 1, url: `https://example.com/pulls/${n + 1}`, draft: false },
    };
    const copy = { ...row, id, thread_id: id, created_at: run.createdAt, view: JSON.stringify(run) };
    await tx.db.insertInto("runs").values(copy).execute();
    await listRun(tx, id, run);
  }
}

function bytesOf(seed: number, outputLength: number): Buffer {
  return createHash("shake128", { outputLength }).update(String(seed)).digest();
}
