import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { startHeartbeats } from "./heartbeats.ts";

it("keeps jobs for as long as they are renewed, and loses those that are taken or cannot be renewed", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const touch = vi.fn(async (ids: string[]) => ids);
  const heartbeats = startHeartbeats(touch, pino({ level: "silent" }));
  const signals = ["kept", "taken"].map((id) => heartbeats.add(id, performance.now()));
  const lostAfter = async (ms: number) => {
    await vi.advanceTimersByTimeAsync(ms);
    return signals.map(({ aborted }) => aborted);
  };

  expect(await lostAfter(60_000)).toEqual([false, false]);
  touch.mockResolvedValue(["kept"]);
  expect(await lostAfter(2_000)).toEqual([false, true]);
  touch.mockRejectedValue(new Error("The database is away."));
  expect(await lostAfter(8_000)).toEqual([false, true]);
  expect(await lostAfter(4_000)).toEqual([true, true]);
  heartbeats.stop();
});
