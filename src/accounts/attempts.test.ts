import { expect, it, onTestFinished, vi } from "vitest";
import { openStoreOf } from "../../test/support/database.ts";
import { tempDir } from "../../test/support/git.ts";
import { type Attempt, countAttempt, forgetAttempt } from "./attempts.ts";

it("limits wrong passwords by account, by address and by both, for five minutes", async () => {
  const store = await openStoreOf(tempDir());
  onTestFinished(store.close);
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(0);
  const attempt = { email: "owner@example.com", address: "192.0.2.1", isKnownBrowser: false };
  const count = (change?: Partial<Attempt>) =>
    store.transact((tx) => countAttempt(tx, { ...attempt, ...change }));
  const allowedOf = async (change: (at: number) => Partial<Attempt>) => {
    const waits = await Promise.all(Array.from({ length: 35 }, (_, at) => count(change(at))));
    return waits.filter((wait) => wait === undefined).length;
  };

  await count();
  await store.transact((tx) => forgetAttempt(tx, attempt));
  expect(await allowedOf(() => ({}))).toBe(5);
  expect(await allowedOf((at) => ({ address: `198.51.100.${at}` }))).toBe(20 - 5);
  expect(await allowedOf((at) => ({ email: `${at}@example.com` }))).toBe(30 - 5);
  expect(await allowedOf(() => ({ isKnownBrowser: true }))).toBe(10);

  vi.setSystemTime(299_000);
  expect(await count()).toBe(1);
  vi.setSystemTime(300_000);
  expect(await count()).toBeUndefined();
});
