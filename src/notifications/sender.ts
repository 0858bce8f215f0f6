import { randomUUID } from "node:crypto";
import type { Delivery, Notification } from "../protocol/api/channels.ts";
import { needOf } from "../protocol/api/view.ts";
import type { RunsContext } from "../runs/context.ts";
import type { RunLog } from "../runs/log.ts";
import type { Reader, Tx } from "../store/store.ts";
import { type Service, startTicker } from "../store/ticker.ts";
import {
  type ChannelKey,
  type Destination,
  freeChannel,
  getDestination,
  reserveChannel,
} from "./channels.ts";
import { testNews } from "./compose.ts";
import {
  addDelivery,
  DELIVERIES_TOPIC,
  firstDue,
  pendingAbout,
  replaceDelivery,
  toNotification,
} from "./deliveries.ts";
import { ATTEMPT_MS, post } from "./post.ts";
import { afterAttempt, errorOf } from "./retry.ts";

const CHANNELS_AT_ONCE = 64;
/** After this long, an attempt is taken to have died with its server. */
const CLAIM_MS = 2 * ATTEMPT_MS;

interface Attempt {
  due: Delivery;
  claimed: Delivery;
  destination: Destination;
}

/** Sends what is due. A channel has one attempt under way in all processes, so one that hangs holds up only itself. */
export function startSender(context: RunsContext): Service {
  const { store, wakeups, logger } = context;
  const sending = new Map<string, Promise<void>>();

  function start(key: ChannelKey, signal: AbortSignal): void {
    const attempt = sendNext(context, key, signal)
      // After an error the channel waits for the ticker's next look, so that a lasting one cannot spin.
      .finally(() => sending.delete(key.channelId))
      .then(() => wakeups.publish(DELIVERIES_TOPIC, { kind: "changed" }))
      .catch((error: unknown) =>
        logger.error({ err: error, ...key }, "a notification could not be attempted"),
      );
    sending.set(key.channelId, attempt);
  }

  const ticker = startTicker(context, DELIVERIES_TOPIC, async (signal) => {
    for (const { dueAt, ...key } of await listQueues(store)) {
      if (sending.size >= CHANNELS_AT_ONCE) break;
      if (Date.parse(dueAt) > Date.now()) return dueAt;
      if (!sending.has(key.channelId)) start(key, signal);
    }
    return undefined;
  });

  return {
    async stop() {
      await ticker.stop();
      await Promise.all(sending.values());
    },
  };
}

/** One attempt, made at once and never repeated. */
export async function sendTest(
  { store, publicUrl }: RunsContext,
  key: ChannelKey,
  signal: AbortSignal,
): Promise<Delivery> {
  const destination = await getDestination(store, key);
  const notification = await toNotification(store, publicUrl, testNews(key.projectId));
  const attempt = { id: randomUUID(), createdAt: notification.timestamp, notification, attempts: 1 };
  const failure = await post(destination, attempt, signal);
  signal.throwIfAborted();
  const delivery: Delivery = { ...attempt, status: failure ? "failed" : "delivered", ...errorOf(failure) };
  await store.transact((tx) => addDelivery(tx, key.channelId, delivery));
  return delivery;
}

/** The channels that have something to be sent, the soonest first. */
async function listQueues({ db }: Reader): Promise<(ChannelKey & { dueAt: string })[]> {
  const queues = await db
    .selectFrom("deliveries")
    .innerJoin("channels", "channels.id", "deliveries.channel_id")
    .select(({ fn }) => [
      "channel_id as channelId",
      "project_id as projectId",
      "busy_until as busyUntil",
      fn.min<string>("due_at").as("dueAt"),
    ])
    .where("due_at", "is not", null)
    .groupBy(["channel_id", "project_id", "busy_until"])
    .execute();
  return queues
    .map(({ busyUntil, dueAt, ...key }) => ({
      ...key,
      dueAt: busyUntil && busyUntil > dueAt ? busyUntil : dueAt,
    }))
    .sort((a, b) => Date.parse(a.dueAt) - Date.parse(b.dueAt));
}

async function sendNext({ store, log }: RunsContext, key: ChannelKey, signal: AbortSignal): Promise<void> {
  const until = new Date(Date.now() + CLAIM_MS).toISOString();
  const attempt = await store.transact(async (tx) => {
    if (!(await reserveChannel(tx, key.channelId, until))) return undefined;
    const next = await claimNext(log, tx, key, until);
    if (!next) await freeChannel(tx, key.channelId, until);
    return next;
  });
  if (!attempt) return;

  const { due, claimed, destination } = attempt;
  const failure = await post(destination, claimed, signal);
  // An attempt that shutting down cut short is not the channel's failure, so it is due again as it was.
  const result = failure && signal.aborted ? due : afterAttempt(claimed, failure, Date.now());
  await store.transact(async (tx) => {
    await freeChannel(tx, key.channelId, until);
    await replaceDelivery(tx, claimed, result);
  });
}

async function claimNext(log: RunLog, tx: Tx, key: ChannelKey, until: string): Promise<Attempt | undefined> {
  const first = await firstDue(tx, key.channelId);
  if (!first) return undefined;
  // News of one run goes in order, so whatever is older goes first, or is waited for.
  const [due = first] = await pendingAbout(tx, key.channelId, first.notification);
  if (await isStale(log, tx, due.notification)) {
    await replaceDelivery(tx, due, { ...due, status: "dropped", nextAttemptAt: undefined });
    return undefined;
  }
  if (due.nextAttemptAt && due.nextAttemptAt > new Date().toISOString()) {
    await replaceDelivery(tx, first, { ...first, nextAttemptAt: due.nextAttemptAt });
    return undefined;
  }
  const claimed = { ...due, attempts: due.attempts + 1, nextAttemptAt: until };
  await replaceDelivery(tx, due, claimed);
  return { due, claimed, destination: await getDestination(tx, key) };
}

async function isStale(log: RunLog, reader: Reader, { type, data: { run } }: Notification): Promise<boolean> {
  if (!run || type === "run.ended") return false;
  const state = await log.read(reader, run.id);
  if (type === "run.reminder") return state.wait?.until !== run.waitUntil;
  const need = needOf(state);
  return need?.reason !== run.needsYou?.reason || need?.since !== run.needsYou?.since;
}
