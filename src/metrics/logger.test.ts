import { expect, it } from "vitest";
import { createLogger } from "./logger.ts";

it("logs an error's message and causes, without the server's secrets or what a library hung on it", () => {
  const lines: string[] = [];
  const databaseUrl = "postgres://ridealong:CANARY-1@db/ridealong";
  const settings = { logLevel: "info", databaseUrl, env: { RIDEALONG_SECRET_KEY: "CANARY-2" } };
  const cause = Object.assign(new Error(`no way in to ${databaseUrl}`), { code: "28P01", row: "CANARY-3" });

  createLogger(settings, { write: (line) => lines.push(line) }).error(
    { err: new TypeError("bad key CANARY-2", { cause }) },
    "it failed",
  );

  expect(lines.join("")).not.toContain("CANARY");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      level: "error",
      time: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
      msg: "it failed",
      err: { type: "TypeError", message: "bad key [redacted]", cause: { code: "28P01" } },
    },
  ]);
});
