import { expect, it } from "vitest";
import { startForge } from "../support/forges/stand-in.ts";
import { hold } from "../support/model-server/turns.ts";
import { spawnWorker } from "../support/peers.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

it("spreads runs, takes over from a killed and a frozen worker, and hears nothing from the one that wakes", async () => {
  const server = await startWithProject({ project: { maxConcurrentRuns: 3 } });
  const { api, model, repository } = server;
  const forge = await startForge("github", { repositoryPath: repository.path });
  await api.patch(`/projects/${server.projectId}`, { repository: forge.repository });
  const [killed, frozen] = await Promise.all([spawnWorker(server), spawnWorker(server)]);
  const turns = [1, 2, 3].map(() => hold(write("first.md")));
  model.script(...turns);
  model.respond(({ step }) => (step === 0 ? write("again.md") : finish()));
  const ids = [];
  for (const turn of turns) {
    ids.push((await server.start()).id);
    await turn.arrived;
  }
  expect([killed.claims(), frozen.claims()]).toEqual([1, 1]);

  void frozen.kill("SIGSTOP");
  await killed.kill("SIGKILL");
  for (const turn of turns) turn.release();

  const runs = await Promise.all(ids.map(api.ended));
  expect(runs.map(({ status }) => status)).toEqual(["succeeded", "succeeded", "succeeded"]);
  const paths = (await Promise.all(ids.map(api.changes))).flat().map(({ path }) => path);
  expect(paths.sort()).toEqual(["again.md", "again.md", "first.md"]);
  const logs = await Promise.all(ids.map(api.events));

  void frozen.kill("SIGCONT");
  expect(await frozen.kill("SIGTERM")).toMatchObject({ code: 0 });

  expect(await Promise.all(ids.map(api.events))).toEqual(logs);
  expect(forge.pullRequests).toHaveLength(3);
}, 60_000);
