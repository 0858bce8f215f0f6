import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, spawnServer } from "../support/cli.ts";

it("refuses a data folder in use, and leaves the first server as it was", async () => {
  const { dataDir, api } = await spawnServer();

  const refused = await runCli(["serve", "--port", "0", "--data-dir", dataDir]);

  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/already using .*--data-dir/) });
  expect(existsSync(join(dataDir, "server.json"))).toBe(true);
  expect(await api.get("/runs")).toEqual({ items: [] });
});
