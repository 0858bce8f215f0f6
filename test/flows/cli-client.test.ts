import { request as forward } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { clientEnv, runCli, spawnCli, spawnServer } from "../support/cli.ts";
import { createRepository } from "../support/git.ts";
import { listenOnLoopback } from "../support/loopback.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { call, say } from "../support/model-server/turns.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

it("finds the local server, and sends nothing to its port once it has been killed", async () => {
  const { url, dataDir, kill } = await spawnServer();
  const { stdout } = await runCli(["login-link"], { env: { RIDEALONG_DATA_DIR: dataDir } });
  expect((await fetch(stdout.trim(), { redirect: "manual" })).headers.has("set-cookie")).toBe(true);

  await kill("SIGKILL");
  let requests = 0;
  await listenOnLoopback((_, response) => response.end(String(++requests)), Number(new URL(url).port));
  const result = await runCli(["login-link", "--data-dir", dataDir]);

  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining("No server is running") });
  expect(requests).toBe(0);
});

it("follows a run onto the new port and token of a server that was killed and started again", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  model.script(call("ask_human", { question: "Go on?" }), say("Done."));
  const { api, dataDir, kill } = await spawnServer();
  const provider = await api.post("/providers", {
    name: "P",
    kind: "openai-compatible",
    baseUrl: model.baseUrl,
  });
  const profile = await api.post("/profiles", {
    name: "P",
    providerId: provider.id,
    model: "stand-in-large",
  });
  const project = await api.post("/projects", {
    name: "P",
    repository: { url: createRepository({ "a.txt": "a\n" }).path },
  });
  const run = await api.post("/runs", { projectId: project.id, profileId: profile.id, task: "Think" });
  const { question } = await api.waiting(run.id);
  const cli = spawnCli(["runs", "watch", run.id, "--data-dir", dataDir]);
  await cli.prints(/runs answer \w+ --question \w+ "..." --data-dir/);

  await kill("SIGKILL");
  const again = await spawnServer({ dataDir });
  await again.api.post(`/runs/${run.id}/answers`, { questionId: question?.id, text: "Yes" });

  expect(await cli.exited).toMatchObject({ code: 0, stderr: expect.stringMatching(/answered\n {2}Yes/) });
});

it("acts once when the reply to a command is lost", async () => {
  const { url, api, model, start } = await startWithProject();
  model.script(call("ask_human", { question: "Go on?" }));
  const { id } = await api.waiting((await start()).id);
  let posts = 0;
  const proxy = await listenOnLoopback((request, response) => {
    const { method, headers } = request;
    const isLost = method === "POST" && ++posts === 1;
    request.pipe(
      forward(url + request.url, { method, headers }, (reply) =>
        isLost ? response.destroy() : reply.pipe(response.writeHead(reply.statusCode ?? 500, reply.headers)),
      ),
    );
  });

  const { code } = await runCli(["runs", "steer", id, "Once"], { env: clientEnv(proxy) });

  expect([code, posts]).toEqual([0, 2]);
  expect((await api.events(id)).filter(({ type }) => type === "steered")).toHaveLength(1);
});

it("names the cause, with an exit code for each kind", async () => {
  const env = clientEnv(await startRidealong());
  const stranger = await listenOnLoopback((_, response) => response.end("<html>"));
  const cases: [Record<string, string>, string[], number, string][] = [
    [{ RIDEALONG_URL: "localhost:4780" }, [], 1, "RIDEALONG_URL must be an address"],
    [{ RIDEALONG_URL: stranger.url }, [], 3, "is not Ridealong"],
    [{ RIDEALONG_TOKEN: "" }, [], 4, "RIDEALONG_TOKEN is not"],
    [{ RIDEALONG_TOKEN: "revoked-token" }, [], 4, "This API token is wrong"],
    [{}, ["--status", "lost"], 64, "Allowed choices"],
  ];

  const results = await Promise.all(
    cases.map(([changed, flags]) => runCli(["runs", "list", ...flags], { env: { ...env, ...changed } })),
  );

  expect(results).toEqual(
    cases.map(([, , code, cause]) => ({ code, stdout: "", stderr: expect.stringContaining(cause) })),
  );
});

it("waits out a server that is stopping, or has lost its database", async () => {
  let requests = 0;
  const server = await listenOnLoopback((_, response) =>
    ++requests === 1
      ? response.writeHead(503).end('{"detail":"Try again shortly."}')
      : response.end('{"items":[]}'),
  );
  expect(await runCli(["runs", "list"], { env: clientEnv(server) })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Lost the server.*The server is back/s),
  });
});

it("takes no slip of the hand for a task, and echoes no escape", async () => {
  const results = await Promise.all(
    [["run", "list"], ["run", "fix", "it"], ["\u001b[2J"]].map((args) => runCli(args)),
  );
  expect(results).toEqual(
    ["Did you mean `ridealong runs list`?", "put the task in quotes", "unknown command '\\u001b[2J'"].map(
      (text) => ({
        code: 64,
        stdout: "",
        stderr: expect.stringContaining(text),
      }),
    ),
  );
});
