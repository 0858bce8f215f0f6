import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readConfig } from "./config.ts";

test("by default it listens on loopback, and leaves another application's DATABASE_URL alone", () => {
  const config = readConfig({}, { DATABASE_URL: "postgres://localhost/shop" });

  expect(config).toMatchObject({ host: "127.0.0.1", port: 4780, databaseUrl: undefined });
});

test.each([
  ["RIDEALONG_PROXIES", "1.5", "must be a whole number from 0 to 10"],
  ["RIDEALONG_KEEP_RUNS_DAYS", "many", "must be a whole number from 1 to 36500"],
  ["RIDEALONG_PUBLIC_URL", "ridealong", "must be an address such as https://ridealong.example.com"],
  [
    "RIDEALONG_PUBLIC_URL",
    "https://example.com/a",
    "must have no path; give Ridealong a host name of its own",
  ],
  ["RIDEALONG_ADMIN_TOKEN", "short", "must be 32 characters or more; try `openssl rand -hex 32`"],
])("%s=%s is refused with its one fault", (name, value, fault) => {
  expect(() => readConfig({}, { [name]: value })).toThrow(
    expect.objectContaining({ message: `${name}: ${fault}` }),
  );
});

test("the manual names every variable that the server reads, and no other", () => {
  const variablesIn = (path: string) =>
    new Set(readFileSync(new URL(path, import.meta.url), "utf8").match(/RIDEALONG_\w+/g));

  expect(variablesIn("../docs/configuration.md")).toEqual(variablesIn("config.ts"));
});
