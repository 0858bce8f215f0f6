import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { LIGHT_ENV, NODE_FLAGS } from "./test/support/speed-ups.ts";

/** What `npm test` leaves out, so that it stays short enough to run after every change. */
const SLOW = [
  // They start the built program, or npm.
  "test/flows/{agents-api,cli-*,crash,doctor,drain,rotate-key}.test.ts",
  // They try every case, or inputs of the largest size.
  "test/flows/{*any-order,comment-lines,hostile-input,moving-base,roles}.test.ts",
  "src/{architecture/store,connectors/connection,connectors/stdio,git/damage,models/limits,workspace/read}.test.ts",
  "test/sqlite/{backup,shrinking}.test.ts",
  // They make many runs in each test, and push them.
  "test/flows/{budget,comment-threads,continuation*,dependents,drafts,feedback*,github-app,publishing}.test.ts",
  "test/flows/{replies,retention,sample,storage,suggestions,team-day,update-branch*,usage}.test.ts",
  // They hash passwords, or wait for a real time-out.
  "test/flows/{oidc,passwords}.test.ts",
  "src/git/queue.test.ts",
];

/** The flows whose results depend on the database: its queries, locks, jobs and wake-ups, and what it stores. */
const ON_BOTH_DATABASES = [
  "test/flows/{agents-api,any-order,audit,budget,continuation,crash,dependents,doctor,drain,feedback-watching,main-job,memory-api}.test.ts",
  "test/flows/{notifications,oidc,passwords,people,retention,rewind,run-search,schedules,settings,stored-values}.test.ts",
  "test/flows/{pause,protections-upgrade,reading,storage,stream,versions,waiting,work-sessions}.test.ts",
];

/** These open SQLite too, whose binary loads only in the Node that it was built for. */
const ON_BOTH_AT_ONCE = ["test/flows/{fixtures,rotate-key,usage}.test.ts"];

const ON_POSTGRES = {
  env: { ...LIGHT_ENV, RIDEALONG_TEST_DATABASE: "postgres" },
  globalSetup: "test/support/shared-cluster.ts",
};

/** They do not extend the root, or `--maxWorkers` would not reach them. */
function project(name: string, settings: TestProjectInlineConfiguration["test"]) {
  return {
    test: {
      name,
      // Only a hang should reach it, never a busy machine.
      testTimeout: 90_000,
      hookTimeout: 60_000,
      execArgv: NODE_FLAGS,
      // Loading the server anew for each file would take a third of the time. Tests share nothing through modules.
      isolate: false,
      expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 50 } },
      ...settings,
    },
  };
}

export default defineConfig({
  test: {
    maxWorkers: 3,
    // Otherwise each project, at each run, spends seconds on transforming the same source.
    experimental: { fsModuleCache: true },
    projects: [
      project("core", {
        include: ["{src,web,chaos}/**/*.test.ts", "test/{flows,sqlite,support}/**/*.test.ts"],
        exclude: SLOW,
        env: LIGHT_ENV,
      }),
      project("slow", { include: SLOW, env: LIGHT_ENV }),
      project("postgres", { include: ["test/postgres/**/*.test.ts", ...ON_BOTH_DATABASES], ...ON_POSTGRES }),
      project("postgres-and-sqlite", { include: ON_BOTH_AT_ONCE, ...ON_POSTGRES }),
      project("services", {
        include: ["test/{browser,services}/**/*.test.ts"],
        testTimeout: 120_000,
        globalSetup: "test/support/build-page.ts",
      }),
      project("agents", {
        include: ["test/agents/**/*.test.ts"],
        testTimeout: 300_000,
        globalSetup: "test/support/installed-agents.ts",
      }),
      project("package", {
        include: ["test/package/*.test.ts"],
        // Installing waits for the registry, and for a build.
        testTimeout: 600_000,
        hookTimeout: 120_000,
      }),
    ],
  },
});
