import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { findLocalServer } from "../../src/cli/local-server.ts";
import { createApiClient } from "../support/api-client.ts";
import { clientEnv, runCli, spawnCli } from "../support/cli.ts";
import { withDatabase } from "../support/database.ts";
import { createRepository, git, tempDir } from "../support/git.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { call, fail, hold, say } from "../support/model-server/turns.ts";
import { STARTER_FILES, startRidealong } from "../support/server.ts";

const write = call("write_file", { path: "a.md", content: "a\n" });

async function inRepository() {
  const server = await startRidealong();
  await server.createProfile();
  const repository = createRepository(STARTER_FILES, { bare: false });
  return { ...server, repository, options: { cwd: repository.path, env: clientEnv(server) } };
}

it("starts a server that stays up, and uses it the next time", async () => {
  const repository = createRepository(STARTER_FILES, { bare: false });
  const dataDir = tempDir();
  const args = ["run", "Add a file", "--data-dir", dataDir, "--port", "0"];
  const env = await withDatabase(dataDir);
  onTestFinished(() => {
    const server = findLocalServer(dataDir);
    if (server) process.kill(server.pid, "SIGKILL");
  });

  const first = await runCli(args, { cwd: repository.path, env });

  const { url = "", token = "", pid } = findLocalServer(dataDir) ?? {};
  const log = join(dataDir, "server.log");
  expect(first).toMatchObject({ code: 1, stdout: "" });
  for (const said of [
    "stays up",
    `kill ${pid}`,
    log,
    `Sign in:  ridealong login-link --data-dir ${dataDir}`,
    "Set one of ANTHROPIC_API_KEY",
  ]) {
    expect(first.stderr).toContain(said);
  }
  expect(first.stderr + readFileSync(log, "utf8")).not.toContain("/login?");

  const model = await startModelServer();
  onTestFinished(model.close);
  model.script(write, say("Done."));
  const api = createApiClient(() => url, token);
  const provider = await api.post("/providers", {
    name: "P",
    kind: "openai-compatible",
    baseUrl: model.baseUrl,
  });
  await api.post("/profiles", { name: "Default", providerId: provider.id, model: "stand-in-large" });

  const second = await runCli(args, { cwd: repository.path });

  expect(second.code).toBe(0);
  expect(second.stderr).not.toContain("Started a server");
  expect(repository.read(second.stdout.trim(), "a.md")).toBe("a\n");
});

it("says why a server could not be started", async () => {
  const { url, repository } = await inRepository();
  const { port } = new URL(url);
  const dataDir = tempDir();

  const result = await runCli(["run", "Task", "--data-dir", dataDir, "--port", port], {
    cwd: repository.path,
    env: await withDatabase(dataDir),
  });

  expect(result).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(`Port ${port} is already in use`),
  });
});

it("works from the last commit of a worktree's branch, and keeps one project for the repository", async () => {
  const { api, model, repository, options } = await inRepository();
  repository.commit("feature", { "feature.md": "feature\n" }, "Begin the feature");
  const worktree = join(tempDir(), "feature");
  git(repository.path, "worktree", "add", worktree, "feature");
  writeFileSync(join(worktree, "README.md"), "Uncommitted\n");
  model.script(call("read_file", { path: "README.md" }), write, say("Added it."), say("Nothing to do."));

  const first = await runCli(["run", "-"], { ...options, cwd: join(worktree, "src"), input: "Add a file\n" });
  const second = await runCli(["run", "Look around"], options);

  expect(first).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ridealong\/agent-\w{8}\n$/) });
  expect(first.stderr).toMatch(
    /uncommitted work.*Read README.md\nCreated a.md \+1 −0\n.*Succeeded.*Added it/s,
  );
  expect(repository.log(first.stdout.trim())).toEqual(["Add a file", "Begin the feature", "First commit"]);
  expect(model.requests[1]?.latest).toContain("Makes widgets.");
  expect(readFileSync(join(worktree, "README.md"), "utf8")).toBe("Uncommitted\n");
  expect(second).toMatchObject({ code: 0, stdout: "", stderr: expect.not.stringContaining("uncommitted") });
  expect((await api.get("/projects")).items).toMatchObject([{ repository: { url: repository.path } }]);

  const [project] = (await api.get("/projects")).items;
  const unrelated = createRepository(STARTER_FILES, { bare: false }).path;
  git(unrelated, "switch", "-c", "elsewhere");
  git(repository.path, "worktree", "add", "--detach", `${worktree}-detached`);
  model.respond(() => say("Nothing to do."));
  const bases = [worktree, `${worktree}-detached`, unrelated, tempDir()].map(async (cwd) => {
    const { stdout } = await runCli(["run", "Look", "--project", project.id, "--json"], { ...options, cwd });
    return JSON.parse(stdout).baseBranch;
  });
  expect(await Promise.all(bases)).toEqual(["feature", "main", "main", "main"]);
});

it("names what is wrong with the folder before it starts a server", async () => {
  const empty = join(tempDir(), "empty");
  mkdirSync(empty);
  git(empty, "init");
  const detached = createRepository(STARTER_FILES, { bare: false }).path;
  git(detached, "switch", "--detach");
  const dataDir = tempDir();

  const results = await Promise.all(
    [tempDir(), empty, detached].map((cwd) =>
      runCli(["run", "Task", "--data-dir", dataDir, "--port", "0"], { cwd }),
    ),
  );

  expect(results).toMatchObject(
    ["not in a git repository", "no commit yet", "HEAD is detached"].map((cause) => ({
      code: 1,
      stderr: expect.stringContaining(cause),
    })),
  );
  expect(findLocalServer(dataDir)).toBeUndefined();
});

it("without a terminal, says how to approve and answer, and follows the run across a restart", async () => {
  const { api, model, restart, options } = await inRepository();
  model.script(
    call("propose_plan", { summary: "Small.", steps: [{ title: "Add the file" }] }),
    call("ask_human", { question: "Which name?", options: ["a.md", "b.md"] }),
    write,
    call("report_outcome", { summary: "Done." }),
  );
  const cli = spawnCli(["run", "Add a file", "--review-plan"], { ...options, input: "y\n" });

  const [approve = ""] = await cli.prints(/runs approve \w+ --revision 1/);
  expect((await api.get("/runs")).items).toMatchObject([{ waitingFor: "plan" }]);
  await restart(() => cli.prints(/Lost the server/));
  await runCli(approve.split(" "), options);
  const [answer = ""] = await cli.prints(/runs answer \w+ --question \w+/);
  expect(await runCli([...`${answer}0`.split(" "), "--option", "1"], options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("asks another question"),
  });
  await runCli([...answer.split(" "), "--option", "2"], options);

  const { code, stderr } = await cli.exited;
  expect(code).toBe(0);
  expect(stderr.match(/1\. Add the file/g)).toHaveLength(1);
  expect(model.requests[2]?.latest).toContain("b.md");
});

it("detaches on Ctrl-C, and leaves the run going", async () => {
  const { api, model, options } = await inRepository();
  const last = hold(say("Done."));
  model.script(write, last);
  const cli = spawnCli(["run", "Add a file"], options);
  await cli.prints(/Created a.md/);

  const { code, stderr } = await cli.kill("SIGINT");

  const [run] = (await api.get("/runs")).items;
  expect(code).toBe(130);
  expect(stderr).toContain(`ridealong runs cancel ${run.id.slice(0, 8)}`);
  last.release();
  expect(await api.ended(run.id)).toMatchObject({ status: "succeeded" });
});

it("exits with 1 and the reason when the run fails", async () => {
  const { model, options } = await inRepository();
  model.script(fail(400, "No such model."));

  const result = await runCli(["run", "Add a file"], options);

  expect(result).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/Failed.*No such model/s),
  });
});
