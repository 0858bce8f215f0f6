import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Run } from "../src/protocol/run.ts";
import { addPerson } from "../test/support/people.ts";
import { figure, type Row, time, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { memoryMibOf } from "./rig/processes.ts";
import { openProject, type Project, startRun, succeeded } from "./rig/project.ts";

const RUNS = 10_000;
/** Enough to fill the server's caches, which have a fixed size. */
const FIRST_RUNS = 1_000;
const AT_ONCE = 10;
/** V8 gives memory back only after some seconds of quiet. */
const SETTLE_MS = 30_000;

/** Every run asks a question, all in one process, so whatever it keeps for a waiting run shows. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  const { server } = project;
  let isAsking = true;
  const play = project.model.play(() => (isAsking ? ["ask_human", { question: "Go on?" }] : undefined));

  async function memoryAfter(runs: number): Promise<number> {
    const askOne = async (): Promise<Run> => server.api.waiting(await startRun(project, play));
    for (let made = 0; made < runs; made += AT_ONCE)
      await Promise.all(Array.from({ length: AT_ONCE }, askOne));
    await sleep(SETTLE_MS);
    return memoryMibOf([server.pid]);
  }
  const before = await memoryAfter(FIRST_RUNS);
  const after = await memoryAfter(RUNS);

  const lists = await time(50, () => server.api.get("/runs"));
  const empty = await server.api.post("/projects", { name: "Empty" });
  const member = await addPerson(server, { projectId: empty.id, role: "editor" });
  const membersLists = await time(50, async () =>
    assert.deepEqual((await member.api.get("/runs")).items, []),
  );

  const waiting = await listWaiting(project);
  assert.equal(waiting.length, FIRST_RUNS + RUNS);
  const oldest = waiting.at(-1);
  assert(oldest);
  isAsking = false;
  await server.api.post(`/runs/${oldest.id}/answers`, { questionId: oldest.question?.id, text: "Yes" });
  await succeeded(project, oldest.id);
  return [
    figure("10,000 more waiting runs: more memory", after - before, "MiB", 20),
    timing("The run list with them", lists, 50),
    timing("The same at its worst, for a member who may see none of them", membersLists, 50),
  ];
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
