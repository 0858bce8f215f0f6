import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { startTicker } from "./ticker.ts";
import { createWakeups } from "./wakeups.ts";

it("keeps to its poll while looks fail, and does not log each one", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines: string[] = [];
  const logger = pino({}, { write: (line) => void lines.push(line) });
  const look = vi.fn(() => Promise.reject(new Error("The database is restarting.")));
  const ticker = startTicker({ wakeups: createWakeups(), logger }, "due", look, 1_000);

  await vi.advanceTimersByTimeAsync(6_500);
  await ticker.stop();

  expect(look).toHaveBeenCalledTimes(7);
  expect(lines).toHaveLength(2);
});
