import { expect, it } from "vitest";
import { listenOnLoopback } from "../../test/support/loopback.ts";
import { SECRET_PATH, startReceiver } from "../../test/support/webhook-receiver.ts";
import type { Delivery } from "../protocol/api/channels.ts";
import { vetChannel } from "./channels.ts";
import { post } from "./post.ts";
import { reminderTime } from "./reminders.ts";
import { afterAttempt } from "./retry.ts";

const ADMIN = { id: "1", name: "Admin", email: "admin@ridealong.invalid", isAdmin: true };
const OWNER = { ...ADMIN, name: "Owner", isAdmin: false };
const DELIVERY: Delivery = {
  id: "one",
  createdAt: "",
  status: "pending",
  attempts: 1,
  notification: {
    type: "channel.test",
    timestamp: "",
    data: { headline: "Test", url: "", project: { id: "1", name: "Widgets" } },
  },
};

const DOWN = { code: "down", text: "Down" };

const send = (url: string, urlSetByAdmin = true, deadlineMs?: number) =>
  post({ kind: "slack", url, urlSetByAdmin }, DELIVERY, new AbortController().signal, deadlineMs);

it.each(["127.0.0.1", "localhost"])(
  "lets only an admin's channel reach %s, when saving and when connecting",
  async (host) => {
    const receiver = await startReceiver();
    const input = { kind: "slack", url: receiver.url.replace("127.0.0.1", host) } as const;

    await expect(vetChannel(OWNER, input)).rejects.toThrow(/private address.*ask an admin/);
    expect(await send(input.url, false)).toEqual({
      said: expect.objectContaining({ text: expect.stringContaining("private address") }),
    });
    expect(receiver.requests).toEqual([]);

    expect(await send(input.url, (await vetChannel(ADMIN, input)).urlSetByAdmin)).toBeUndefined();
    expect(receiver.requests).toHaveLength(1);
  },
);

it("ties an admin's word to the address, not to whoever saves last", async () => {
  const input = { kind: "webhook", url: (await startReceiver()).url } as const;
  const admins = await vetChannel(ADMIN, input);

  expect(await vetChannel(OWNER, { ...input, name: "Builds" }, admins)).toMatchObject({
    urlSetByAdmin: true,
  });
  await expect(vetChannel(OWNER, { ...input, url: `${input.url}/other` }, admins)).rejects.toThrow(
    "private address",
  );
  expect(await vetChannel(ADMIN, input, { ...input, urlSetByAdmin: false })).toMatchObject({
    urlSetByAdmin: false,
  });
});

it("follows no redirect, gives up on a channel that hangs, and keeps the address out of errors", async () => {
  const receiver = await startReceiver();
  receiver.answers.push({ status: 307, headers: { location: receiver.url } }, "hang");
  const redirected = await send(receiver.url);
  expect(receiver.requests).toHaveLength(1);
  const hung = await send(receiver.url, true, 50);
  receiver.close();
  const errors = [redirected, hung, await send(receiver.url)].map((failure) => failure?.said.text);

  expect(errors).toEqual(
    ["Redirects are not followed", "did not answer", "could not be reached"].map((text) =>
      expect.stringContaining(text),
    ),
  );
  expect(errors.join()).not.toContain(SECRET_PATH);
});

it("takes the status of a reply that never ends, and hangs up", async () => {
  let isClosed = false;
  const { url } = await listenOnLoopback((_request, response) => {
    response.on("close", () => {
      isClosed = true;
    });
    response.write(Buffer.alloc(1_000_000));
  });

  expect(await send(url)).toBeUndefined();
  await expect.poll(() => isClosed).toBe(true);
});

it("backs off for ten attempts, and obeys Retry-After up to an hour", () => {
  const pause = (attempts: number, retryAfterMs?: number) =>
    Date.parse(afterAttempt({ ...DELIVERY, attempts }, { said: DOWN, retryAfterMs }, 0).nextAttemptAt ?? "") /
    1_000;

  expect([pause(1), pause(2), pause(9), pause(1, 90_000), pause(1, Infinity)]).toEqual([
    1, 5, 14_400, 90, 3_600,
  ]);
  expect(afterAttempt({ ...DELIVERY, attempts: 10 }, { said: DOWN }, 0)).toMatchObject({
    status: "failed",
    nextAttemptAt: undefined,
  });
});

it("reminds ten minutes ahead, less for a short wait, and not at all for an instant", () => {
  const until = new Date(0).toISOString();
  expect([86_400, 3_600, 90, 2].map((seconds) => reminderTime(until, seconds))).toEqual([
    -600_000,
    -600_000,
    -30_000,
    undefined,
  ]);
});
