import { onTestFinished, vi } from "vitest";

/**
 * Until the test ends, the date stands still in this process, so no deadline passes before the test says so.
 * Timers stay real: the server notices that time has passed when its next one fires.
 */
export function stopClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  return { pass: (seconds: number) => void vi.setSystemTime(Date.now() + seconds * 1_000) };
}
