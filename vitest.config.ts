import { defineConfig } from "vitest/config";
import { NODE_FLAGS, tempInMemory } from "./test/support/speed-ups.ts";

/** Tests that start the built program again and again, push a great deal, or try every case. They would double `npm test`. */
const SLOW = [
  "test/flows/{budget,dependents,usage,github-app}.test.ts",
  "test/flows/{agents-api,cli-*,crash,drain,doctor,roles,rotate-key,*any-order,hostile-input}.test.ts",
  "test/flows/{comment-lines,comment-threads,continuation,drafts,moving-base,publishing,suggestions,replies,team-day,update-branch}.test.ts",
  "src/{models/limits,git/damage}.test.ts",
];

/** The flows whose results depend on the database: its queries, locks, jobs and wake-ups, and what it stores. */
const ON_BOTH_DATABASES = [
  "test/flows/{budget,dependents,usage}.test.ts",
  "test/flows/{agents-api,any-order,audit,continuation,crash,doctor,drain,feedback-watching,fixtures,main-job,memory-api}.test.ts",
  "test/flows/{notifications,oidc,passwords,people,retention,rewind,rotate-key,run-search,schedules,settings,stored-values}.test.ts",
  "test/flows/{pause,protections-upgrade,reading,stream,versions,waiting,work-sessions}.test.ts",
];

export default defineConfig({
  test: {
    // Only a hang should reach it, never a busy machine.
    testTimeout: 90_000,
    hookTimeout: 60_000,
    maxWorkers: 3,
    execArgv: NODE_FLAGS,
    // Loading the server anew for each file would take a third of the time. Tests share nothing through modules.
    isolate: false,
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 50 } },
    projects: [
      {
        extends: true,
        test: {
          name: "core",
          include: ["{src,web,chaos}/**/*.test.ts", "test/{flows,sqlite,support}/**/*.test.ts"],
          exclude: SLOW,
          env: tempInMemory(),
        },
      },
      { extends: true, test: { name: "slow", include: SLOW, env: tempInMemory() } },
      {
        extends: true,
        test: {
          name: "postgres",
          include: ["test/postgres/**/*.test.ts", ...ON_BOTH_DATABASES],
          env: { ...tempInMemory(), RIDEALONG_TEST_DATABASE: "postgres" },
          globalSetup: "test/support/shared-cluster.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "services",
          include: ["test/{browser,services}/**/*.test.ts"],
          testTimeout: 120_000,
          globalSetup: "test/support/build-page.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "agents",
          include: ["test/agents/**/*.test.ts"],
          testTimeout: 300_000,
          globalSetup: "test/support/installed-agents.ts",
        },
      },
    ],
  },
});
