import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import type { Page, Run } from "../src/protocol/run.ts";
import { addPerson } from "../test/support/people.ts";
import { figure, type Row, time, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { memoryMibOf } from "./rig/processes.ts";
import { openProject, type Project, startRun, succeeded } from "./rig/project.ts";
import { startServer } from "./rig/server.ts";

const RUNS = 10_000;
/** More than a page, so that the list costs the same to send before and after. */
const FEW = 100;
const SETTLE_MS = 2_000;

/** One run really asks a question. The rest are copies of its rows, made while the server is stopped. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  const play = project.model.play((step) => (step === 0 ? ["ask_human", { question: "Go on?" }] : undefined));
  const original = await project.server.api.waiting(await startRun(project, play));

  const restartWith = async (copies: number): Promise<{ lists: number[]; mib: number }> => {
    await project.server.stop();
    copyRun(join(project.server.dataDir, "ridealong.db"), original.id, copies);
    project.server = await startServer(bench);
    const lists = await time(50, () => project.server.api.get("/runs"));
    await sleep(SETTLE_MS);
    return { lists, mib: memoryMibOf([project.server.pid]) };
  };
  const few = await restartWith(FEW - 1);
  const many = await restartWith(RUNS);

  const member = await addPerson(project.server, { projectId: project.id, role: "viewer" });
  const membersLists = await time(50, async () => assert((await member.api.get("/runs")).nextCursor));

  const waiting = await listWaiting(project);
  assert.equal(waiting.length, FEW + RUNS);
  const copy = waiting.find(({ id }) => id !== original.id);
  assert(copy);
  await project.server.api.post(`/runs/${copy.id}/answers`, { questionId: copy.question?.id, text: "Yes" });
  await succeeded(project, copy.id);
  return [
    figure(
      "10,000 more waiting runs (copies of a real one's rows): more memory",
      many.mib - few.mib,
      "MiB",
      20,
    ),
    timing("The run list with them", many.lists, 50),
    timing("The same for a member, who sees only some projects", membersLists, 50),
  ];
}

function copyRun(file: string, id: string, copies: number): void {
  const database = new Sqlite(file);
  const copier = (table: string, key: string): ((copyId: string, changes?: object) => void) => {
    const rows = database.prepare<[string], object>(`select * from ${table} where ${key} = ?`).all(id);
    const columns = Object.keys(rows[0] ?? {});
    const insert = database.prepare(
      `insert into ${table} (${columns}) values (${columns.map((name) => `@${name}`)})`,
    );
    return (copyId, changes) => {
      for (const row of rows) {
        const renamed = Object.entries(row).map(([name, value]) => [
          name,
          typeof value === "string" ? value.replaceAll(id, copyId) : value,
        ]);
        insert.run({ ...Object.fromEntries(renamed), ...changes });
      }
    };
  };
  const [copyRow, copyEvents] = [copier("runs", "id"), copier("events", "run_id")];
  const nextNumber = database
    .prepare("update projects set runs_created = runs_created + 1 returning runs_created")
    .pluck();
  database.transaction(() => {
    for (let made = 0; made < copies; made++) {
      const copyId = randomUUID();
      copyRow(copyId, { number: nextNumber.get() });
      copyEvents(copyId);
    }
  })();
  database.close();
}

async function listWaiting({ server }: Project): Promise<Run[]> {
  const runs: Run[] = [];
  for (let after = ""; ; ) {
    const page: Page<Run> = await server.api.get(`/runs?status=waiting&limit=100${after}`);
    runs.push(...page.items);
    if (!page.nextCursor) return runs;
    after = `&cursor=${encodeURIComponent(page.nextCursor)}`;
  }
}
