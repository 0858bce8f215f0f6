import { expect, it } from "vitest";
import { tempDir } from "../../../../test/support/git.ts";
import { createProject } from "../../../projects/projects.ts";
import { fold } from "../../../protocol/run/fold.ts";
import { ProjectInput } from "../../../protocol/settings.ts";
import { readEvents } from "../../../runs/event-rows.ts";
import { MIGRATIONS } from "../../migrate.ts";
import { openStore } from "../../open.ts";

const by = { id: "u", name: "Reviewer" };

/** The state of a run whose log, as format 1 wrote it, goes on with these events. */
async function upgraded(...events: object[]) {
  const dataDir = tempDir();
  const old = await openStore({ dataDir }, { migrations: MIGRATIONS.slice(0, 1) });
  const project = await old.transact((tx) => createProject(tx, ProjectInput.parse({ name: "Widgets" })));
  const at = "2026-12-01T00:00:00.000Z";
  const names = { profileId: "p", profileName: "Default", model: "a-model" };
  const view = JSON.stringify({ id: "r", projectId: project.id, createdAt: at, createdBy: by, ...names });
  const index = { number: 1, status: "running", needs_you: 0, epoch: 0, claimed: 0, view };
  await old.db
    .insertInto("runs")
    .values({ id: "r", thread_id: "r", project_id: project.id, created_at: at, ...index })
    .execute();
  const place = { runId: "r", threadId: "r", projectId: project.id };
  const created = { type: "created", ...place, by, task: "Do it", profile: { id: "p" } };
  for (const [before, event] of [created, ...events].entries()) {
    const seq = before + 1;
    await old.db
      .insertInto("events")
      .values({ run_id: "r", seq, data: JSON.stringify({ seq, at, ...event }) })
      .execute();
  }
  await old.close();

  const store = await openStore({ dataDir });
  const state = fold(undefined, await readEvents(store, "r", { after: 0 }));
  await store.close();
  return state;
}

it("gives a reworded step the id of the one proposed, and withdraws a removed step's paths", async () => {
  const [guide, readme] = [
    { title: "Write the guide" },
    { title: "Rewrite the README", paths: ["README.md"] },
  ];
  const { plan } = await upgraded(
    { type: "plan_proposed", revision: 1, summary: "S", steps: [readme, guide] },
    {
      type: "plan_approved",
      by,
      revision: 1,
      steps: [{ title: "Write a short guide" }, { title: "New" }],
      removed: [readme],
      askBefore: [],
    },
  );

  expect(plan).toMatchObject({
    steps: [{ id: "1.2" }, { id: "1.n2" }],
    removed: [{ id: "1.1" }],
    withdrawn: [{ path: "README.md" }],
  });
});

it("places a comment on its line, and keeps closed one that a rewind closed", async () => {
  const hunks = [{ oldStart: 1, oldLines: 0, newStart: 1, newLines: 1 }];
  const wrote = (id: string) => ({
    type: "wrote",
    id,
    path: "a.md",
    call: { reply: 1, index: 0 },
    before: { hash: "x" },
    after: { hash: id },
    hunks,
    findings: [],
  });
  const commented = (writeId: string) => ({
    type: "commented",
    id: `on ${writeId}`,
    by,
    writeId,
    side: "new",
    line: 5,
    path: "a.md",
    lineText: "Five",
    body: "Why?",
  });
  const { comments } = await upgraded(
    wrote("first"),
    commented("first"),
    wrote("abandoned"),
    commented("abandoned"),
    { type: "rewound", by, from: 4, kept: { writes: 1, evidence: {} } },
    wrote("second"),
  );

  expect(comments).toMatchObject([
    { kind: "change", status: "queued", place: { line: 6, hash: "second", outdated: false } },
    { status: "resolved", rewound: true },
  ]);
});
