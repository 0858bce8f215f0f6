import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    // Installing waits for the registry, and for a build.
    testTimeout: 600_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
  },
});
