import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, spawnCli, spawnServer } from "../support/cli.ts";
import { withDatabase } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

it("prints no link into a log, names the command for one that signs in once, and exits cleanly on SIGTERM", async () => {
  const server = await spawnServer({ env: { RIDEALONG_LOG_LEVEL: "warn" } });
  await expect.poll(server.output).toContain(`ridealong login-link --data-dir ${server.dataDir}`);
  expect(server.output()).not.toContain("/login?");
  const link = (await runCli(["login-link", "--data-dir", server.dataDir])).stdout.trim();

  const open = async () => (await fetch(link, { redirect: "manual" })).headers.has("set-cookie");
  expect([await open(), await open()]).toEqual([true, false]);

  expect(await server.kill("SIGTERM")).toMatchObject({ code: 0, stderr: "" });
  expect(existsSync(join(server.dataDir, "server.json"))).toBe(false);
});

it("prints the first link to a terminal", async () => {
  const inTerminal = ["sh", "-c", 'exec script --quiet --command "exec $*" /dev/null', "sh"];
  const server = await spawnServer({ wrapper: inTerminal });
  await expect.poll(server.output).toContain("/login?token=");
  await server.kill("SIGTERM");
});

it("refuses a taken port, and leaves the first server as it was", async () => {
  const { url, api } = await spawnServer();
  const { port } = new URL(url);
  const dataDir = tempDir();

  const refused = await runCli(["serve", "--port", port, "--data-dir", dataDir], {
    env: await withDatabase(dataDir),
  });

  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(`${port} is already .*--port`) });
  expect(await api.get("/runs")).toEqual({ items: [] });
});

it("names every variable that is wrong, without repeating a secret", async () => {
  const env = {
    RIDEALONG_SECRET_KEY: "short-secret",
    RIDEALONG_ADMIN_TOKEN: "short-secret",
    RIDEALONG_PUBLIC_URL: "example.com",
    RIDEALONG_BRANCH_PREFIX: "two..dots/",
  };

  const { code, stderr } = await runCli(["serve", "--port", "0", "--data-dir", tempDir()], { env });

  expect(code).toBe(1);
  for (const name of Object.keys(env)) expect(stderr).toContain(name);
  expect(stderr).not.toContain("short-secret");
});

it("finishes a stopped server's run as a worker, which links to where the page was", async () => {
  const { model, repository, url, dataDir, restart, start } = await startWithProject();
  const cutOff = hold(finish());
  model.script(cutOff, write("a.md"), finish());
  await start();
  await cutOff.arrived;

  await restart(async () => {
    const worker = spawnCli(["worker", "--data-dir", dataDir], { env: await withDatabase(dataDir) });
    await worker.prints(/is running agents/);
    await expect.poll(repository.branches).toHaveLength(2);
    expect(await worker.kill("SIGTERM")).toMatchObject({ code: 0, stdout: expect.stringContaining(url) });
  });
});
