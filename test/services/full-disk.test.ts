import { randomBytes } from "node:crypto";
import { rmSync, statfsSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { spawnServer } from "../support/cli.ts";
import { createRepository, type TestFile, tempDir } from "../support/git.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { requireBubblewrap } from "../support/sandbox.ts";
import { STARTER_FILES } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

const MB = 1024 * 1024;
const PAGE_BYTES = 4_096;

/** A server that sees a small disk of its own at `part` of its data folder. Git's scratch files go there too. */
async function startOnSmallDisk(part: string, diskBytes = 16 * MB, elsewhere?: string) {
  const dataDir = tempDir();
  const disk = join(dataDir, part);
  const mount = ["--dev-bind", "/", "/", "--size", String(diskBytes), "--tmpfs", disk];
  if (elsewhere) mount.push("--bind", tempDir(), join(disk, elsewhere));
  const tellPid = ["sh", "-c", 'echo "pid $$"; exec "$@"', "sh"];
  const wrapper = [requireBubblewrap(), "--die-with-parent", ...mount, ...tellPid];
  const { api, output } = await spawnServer({ dataDir, wrapper, env: { TMPDIR: disk } });
  const filler = join(`/proc/${/pid (\d+)/.exec(output())?.[1]}/root`, disk, "filler");

  const model = await startModelServer();
  onTestFinished(model.close);
  const settings = { name: "Stand-in", kind: "anthropic", baseUrl: model.baseUrl, apiKey: "key" };
  const providerId = (await api.post("/providers", settings)).id;
  const profileId = (await api.post("/profiles", { name: "Default", providerId, model: "stand-in-large" }))
    .id;
  async function addProject(name: string, files: Record<string, TestFile> = STARTER_FILES) {
    const repository = createRepository(files);
    const { id } = await api.post("/projects", { name, repository: { url: repository.path } });
    return { projectId: id as string, repository };
  }
  return {
    api,
    model,
    addProject,
    async start(name: string, checks?: object[], files?: Record<string, TestFile>) {
      const { projectId, repository } = await addProject(name, files);
      if (checks) await api.put(`/projects/${projectId}/checks`, { checks });
      const { id } = await api.post("/runs", { projectId, profileId, task: name });
      return { id: id as string, projectId, repository };
    },
    fill(pagesLeft = 0) {
      expect(() => writeFileSync(filler, Buffer.alloc(diskBytes + 1))).toThrow("ENOSPC");
      truncateSync(filler, statSync(filler).size - pagesLeft * PAGE_BYTES);
    },
    freePages: () => statfsSync(dirname(filler)).bavail,
    free: () => rmSync(filler),
    /** Waits until the log says that the run was held up. */
    heldUp: (id: string) => expect.poll(output).toMatch(new RegExp(`"level":"(warn|error)".*${id}`)),
  };
}

it("says that the disk is full, keeps what it acknowledged, and goes on once there is room", async () => {
  const { api, model, start, fill, free, heldUp } = await startOnSmallDisk("");
  const inFlight = hold(write("b.md"));
  model.script(write("a.md"), inFlight);
  model.respond(({ step }) => (step === 1 ? write("b.md") : finish()));
  const { id, repository } = await start("Widgets");
  await inFlight.arrived;
  await api.post(`/runs/${id}/messages`, { text: "Acknowledged." });

  fill();
  const refused = await api.send("POST", `/runs/${id}/messages`, { text: "Refused." });
  inFlight.release();
  await heldUp(id);

  expect(refused.body).toMatchObject({ status: 507, detail: expect.stringMatching(/disk is full.*Free/) });
  expect(await api.get(`/runs/${id}`)).toMatchObject({ status: "running", changes: { files: 1 } });

  free();
  const { status, branch = "" } = await api.ended(id);
  expect(status).toBe("succeeded");
  expect(repository.changedFiles("main", branch)).toEqual(["a.md", "b.md"]);
  expect((await api.events(id)).filter(({ type }) => type === "steered")).toMatchObject([
    { text: "Acknowledged." },
  ]);
});

it.each([
  { what: "run", freeBytes: 10 * MB },
  { what: "run", freeBytes: 0 },
  { what: "project", freeBytes: 0 },
])(
  "deletes a $what of 20 MB with $freeBytes bytes free, and gives its room back",
  async ({ what, freeBytes }) => {
    // Deleting a project's repository cache would make room too, and hide a database that kept its own.
    const { api, model, start, fill, free, freePages } = await startOnSmallDisk("", 80 * MB, "repositories");
    // The log keeps a copy of a file that is deleted, and cannot compress this one.
    function runHolding(megabytes: number) {
      model.script(call("delete_file", { path: "large.bin" }), finish());
      return start("Large", undefined, { "large.bin": randomBytes(megabytes * MB) });
    }
    const large = await runHolding(20);
    await api.ended(large.id);
    // What was written later lies behind it in the file, and has to move for the file to shrink.
    const kept = await api.ended((await runHolding(13)).id);

    fill(freeBytes / PAGE_BYTES);
    await api.delete(what === "run" ? `/runs/${large.id}` : `/projects/${large.projectId}`);

    expect((await api.send("GET", `/runs/${large.id}`)).status).toBe(404);
    await expect.poll(() => freePages() * PAGE_BYTES).toBeGreaterThan(freeBytes + 18 * MB);
    await api.post("/projects", { name: "Afterwards" });
    free();
    expect((await api.send("GET", `/runs/${kept.id}/patch`)).text).toContain("large.bin");
  },
);

it("fails no run when only git has no room, whether it is fetching or publishing", async () => {
  const { api, model, start, fill, free, heldUp } = await startOnSmallDisk("repositories");
  const lastStep = hold(finish());
  model.script(write("a.md"), lastStep);
  model.respond(({ step }) => (step === 0 ? write("a.md") : finish()));
  const publishing = await start("Publishing");
  await lastStep.arrived;

  fill();
  const fetching = await start("Fetching");
  lastStep.release();
  await heldUp(fetching.id);
  await heldUp(publishing.id);
  free();

  for (const { id, repository } of [publishing, fetching]) {
    const done = await api.ended(id);
    expect(done).toMatchObject({ status: "succeeded", publication: { status: "published" } });
    expect(repository.read(done.branch ?? "", "a.md")).toBe("a.md\n");
  }
});

it("blames the disk wherever a fetch runs out of room, and leaves nothing in the way", async () => {
  const { api, addProject, fill, free, freePages } = await startOnSmallDisk("repositories");
  const fetchFor = async (projectId: string) =>
    (await api.send("POST", `/projects/${projectId}/architecture/draft`)).status;

  const statuses = new Set<number>();
  for (let pagesLeft = 0; !statuses.has(200) && pagesLeft < 50; pagesLeft++) {
    const { projectId } = await addProject(`With ${pagesLeft} pages`);
    fill(pagesLeft);
    statuses.add(await fetchFor(projectId));
    free();
    expect(await fetchFor(projectId)).toBe(200);
  }
  expect([...statuses]).toEqual([507, 200]);

  const files = Object.fromEntries(Array.from({ length: 200 }, (_, name) => [name, randomBytes(20_000)]));
  const { projectId } = await addProject("Large", files);
  fill(500);
  expect(await fetchFor(projectId)).toBe(507);
  expect(freePages()).toBeGreaterThan(450);
});

it("waits for room to run a required check", async () => {
  const { api, model, start, fill, free, heldUp } = await startOnSmallDisk("checks");
  const lastStep = hold(finish());
  model.script(write("a.md"), lastStep);
  const { id } = await start("Widgets", [{ name: "test", command: "test -f a.md", required: true }]);
  await lastStep.arrived;

  fill();
  lastStep.release();
  await heldUp(id);
  free();

  expect(await api.ended(id)).toMatchObject({ status: "succeeded", checks: [{ status: "passed" }] });
});

it("serves on when its log cannot be written", async () => {
  const { api } = await spawnServer({ wrapper: ["sh", "-c", 'exec "$@" 2>/dev/full', "sh"] });

  for (const name of ["One", "Two", "Three"]) await api.post("/projects", { name });

  expect((await api.get("/projects")).items).toHaveLength(3);
});
