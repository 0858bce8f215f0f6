import { maskSecrets } from "../guard/secrets.ts";
import { getProject } from "../projects/projects.ts";
import type { Delivery, Notification } from "../protocol/api/channels.ts";
import type { Page } from "../protocol/api/run.ts";
import { coded } from "../protocol/message.ts";
import type { RunsContext } from "../runs/context.ts";
import { sha256 } from "../store/hash.ts";
import { newestFirst, type PageRequest } from "../store/paging.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import type { News } from "./compose.ts";

export const DELIVERIES_TOPIC = "deliveries";
const KEPT_MS = 30 * 24 * 3_600_000;

type Row = Tables["deliveries"];

/** Queues the news for each of its project's channels. Each hears of one `occasion` once. */
export async function notify(
  { publicUrl, wakeups }: RunsContext,
  tx: Tx,
  occasion: string,
  news: News,
): Promise<void> {
  const channels = await tx.db
    .selectFrom("channels")
    .select("id")
    .where("project_id", "=", news.projectId)
    .execute();
  if (channels.length === 0) return;
  const notification = await toNotification(tx, publicUrl, news);
  const now = notification.timestamp;
  for (const channel of channels) {
    const last = (await pendingAbout(tx, channel.id, notification)).at(-1);
    // Its place in line is by this time, and two can come in one millisecond, or from machines whose clocks differ.
    const createdAt =
      last && last.createdAt >= now ? new Date(Date.parse(last.createdAt) + 1).toISOString() : now;
    const id = sha256(`${channel.id} ${occasion}`).slice(0, 32);
    await addDelivery(tx, channel.id, {
      id,
      createdAt,
      notification,
      status: "pending",
      attempts: 0,
      nextAttemptAt: now,
    });
  }
  tx.afterCommit(() => wakeups.publish(DELIVERIES_TOPIC, { kind: "changed" }));
}

export async function toNotification(reader: Reader, publicUrl: string, news: News): Promise<Notification> {
  const { type, projectId, path, headline, ...rest } = news;
  const project = { id: projectId, name: maskSecrets((await getProject(reader, projectId)).name) };
  const data = { headline: headline.text, ...coded(headline), ...rest, url: publicUrl + path, project };
  return { type, timestamp: new Date().toISOString(), data };
}

/** Also forgets the channel's old deliveries. */
export async function addDelivery({ db }: Tx, channelId: string, delivery: Delivery): Promise<void> {
  const { id, createdAt, notification } = delivery;
  await db
    .deleteFrom("deliveries")
    .where("channel_id", "=", channelId)
    .where("created_at", "<", new Date(Date.now() - KEPT_MS).toISOString())
    .execute();
  await db
    .insertInto("deliveries")
    .values({
      id,
      created_at: createdAt,
      channel_id: channelId,
      run_id: notification.data.run?.id ?? null,
      ...columnsOf(delivery),
    })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .execute();
}

/** Does nothing when the delivery is gone, or another process has attempted it since `before` was read. */
export async function replaceDelivery({ db }: Tx, before: Delivery, after: Delivery): Promise<void> {
  await db
    .updateTable("deliveries")
    .set(columnsOf(after))
    .where("id", "=", before.id)
    .where("attempts", "=", before.attempts)
    .execute();
}

export async function firstDue({ db }: Reader, channelId: string): Promise<Delivery | undefined> {
  const row = await db
    .selectFrom("deliveries")
    .selectAll()
    .where("channel_id", "=", channelId)
    .where("due_at", "<=", new Date().toISOString())
    .orderBy("due_at")
    .orderBy("created_at")
    .limit(1)
    .executeTakeFirst();
  return row && toDelivery(row);
}

/** What the channel has yet to be told about the same run, the oldest first. */
export async function pendingAbout(
  { db }: Reader,
  channelId: string,
  { data: { run } }: Notification,
): Promise<Delivery[]> {
  if (!run) return [];
  const rows = await db
    .selectFrom("deliveries")
    .selectAll()
    .where("channel_id", "=", channelId)
    .where("run_id", "=", run.id)
    .where("due_at", "is not", null)
    .orderBy("created_at")
    .execute();
  return rows.map(toDelivery);
}

/** The newest first. */
export function listDeliveries(
  { db }: Reader,
  channelId: string,
  page: PageRequest,
): Promise<Page<Delivery>> {
  const deliveries = db.selectFrom("deliveries").selectAll().where("channel_id", "=", channelId);
  return newestFirst(deliveries, page, toDelivery);
}

function toDelivery({ id, created_at, attempts, due_at, content }: Row): Delivery {
  return { id, createdAt: created_at, attempts, nextAttemptAt: due_at ?? undefined, ...JSON.parse(content) };
}

function columnsOf({
  attempts,
  nextAttemptAt,
  notification,
  status,
  error,
  code,
  params,
}: Delivery): Pick<Row, "attempts" | "due_at" | "content"> {
  return {
    attempts,
    due_at: nextAttemptAt ?? null,
    content: JSON.stringify({ status, error, code, params, notification }),
  };
}
