import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

const CONTENT = "A line of a long file.\n".repeat(10_000);

it("gives the space of expired contents back to the disk", async () => {
  const { api, model, dataDir, run, restart } = await startWithProject({
    env: { RIDEALONG_KEEP_CONTENTS_DAYS: "1" },
  });
  model.script(write("long.md", CONTENT), finish());
  const { id } = await run();
  const sizes: number[] = [];
  const measure = () => sizes.push(statSync(join(dataDir, "ridealong.db")).size);

  onTestFinished(() => void vi.useRealTimers());
  await restart(() => {
    measure();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 2 * 24 * 3_600_000, shouldAdvanceTime: true });
  });
  await api.until(id, ({ contentsExpiredAt }) => contentsExpiredAt);
  await restart(measure);

  const [before = 0, after = Infinity] = sizes;
  expect(before - after).toBeGreaterThan(CONTENT.length);
});
