import { expect, test } from "vitest";
import { readConfig } from "./config.ts";

test("by default it listens on loopback, and leaves another application's DATABASE_URL alone", () => {
  const config = readConfig({}, { DATABASE_URL: "postgres://localhost/shop" });

  expect(config).toMatchObject({ host: "127.0.0.1", port: 4780, databaseUrl: undefined });
});
