import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Logger } from "pino";
import { messageOf } from "../../protocol/problem.ts";
import { createWakeups, type Wakeups } from "../wakeups.ts";
import { PEER_NAME } from "./peers.ts";
import { type Batch, createPacketReader, toPackets } from "./wakeup-packets.ts";

const CHANNEL = "ridealong";
/** The least time between two batches. What is published meanwhile is coalesced. */
const GAP_MS = 20;
/** A connection that died silently is found by using it. */
const PING_MS = 3_000;
const TIMEOUT_MS = 5_000;
const RECONNECT_MS = 250;

/** Wake-ups for every process on one database, over one connection. This process's own listeners hear at once. */
export async function connectWakeups(databaseUrl: string, logger: Logger): Promise<Wakeups> {
  const local = createWakeups();
  const self = randomUUID();
  const unsent = new Map<string, Batch[number]>();
  let isClosing = false;
  let resume = (): void => {};

  async function connect(): Promise<pg.Client> {
    const next = new pg.Client({
      connectionString: databaseUrl,
      connectionTimeoutMillis: TIMEOUT_MS,
      query_timeout: TIMEOUT_MS,
    });
    const read = createPacketReader(self);
    // The next send finds out what is wrong.
    next.on("error", () => resume());
    next.on("notification", ({ payload = "" }) => {
      try {
        for (const [topic, wakeup] of read(payload)) local.publish(topic, wakeup);
      } catch (error) {
        logger.warn({ err: error }, "ignored a wake-up");
      }
    });
    try {
      await next.connect();
      await next.query(
        `set application_name = '${PEER_NAME}'; set synchronous_commit = off; listen ${CHANNEL}`,
      );
      return next;
    } catch (error) {
      void next.end();
      throw error;
    }
  }

  /** With nothing to send, this is the ping. */
  async function send(through: pg.Client): Promise<void> {
    const batch = [...unsent.values()];
    unsent.clear();
    const packets = batch.length > 0 ? toPackets(self, batch) : [];
    await through.query("select pg_notify($1, packet) from unnest($2::text[]) as packet", [CHANNEL, packets]);
  }

  async function idle(): Promise<void> {
    if (unsent.size > 0 || isClosing) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, PING_MS);
      resume = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async function keepSending(): Promise<void> {
    while (!isClosing || (client && unsent.size > 0)) {
      try {
        if (!client) {
          client = await connect();
          logger.info("the database is back");
          local.wakeAll();
        }
        await idle();
        await send(client);
        if (!isClosing) await sleep(GAP_MS);
      } catch (error) {
        if (client) logger.warn({ reason: messageOf(error) }, "lost the database; reconnecting");
        void client?.end();
        client = undefined;
        if (!isClosing) await sleep(RECONNECT_MS);
      }
    }
    await client?.end();
  }

  let client: pg.Client | undefined = await connect();
  const sending = keepSending();
  return {
    ...local,
    publish(topic, wakeup) {
      local.publish(topic, wakeup);
      // Text is whole each time, so of every kind the latest is enough.
      unsent.set(`${wakeup.kind} ${topic}`, [topic, wakeup]);
      resume();
    },
    isConnected: () => client !== undefined,
    close() {
      isClosing = true;
      resume();
      return sending;
    },
  };
}
