import { assertPublicUrl } from "../net/private-address.ts";
import type { User } from "../protocol/accounts.ts";
import type { Channel, ChannelInput } from "../protocol/api/channels.ts";
import { Problem } from "../protocol/problem.ts";
import { lockRow } from "../store/locks.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { listDeliveries } from "./deliveries.ts";
import { say } from "./messages.ts";
import { generateSecret } from "./signature.ts";

type Row = Tables["channels"];

export interface ChannelKey {
  projectId: string;
  channelId: string;
}

/** A channel with its address and secret in the clear, so never for a reply. */
export interface Destination extends ChannelInput {
  urlSetByAdmin: boolean;
}

export async function listChannels(reader: Reader, projectId: string): Promise<Channel[]> {
  const rows = await reader.db
    .selectFrom("channels")
    .selectAll()
    .where("project_id", "=", projectId)
    .orderBy("created_at")
    .execute();
  return Promise.all(rows.map((row) => toChannel(reader, row)));
}

export async function getChannel(reader: Reader, key: ChannelKey): Promise<Channel> {
  return toChannel(reader, await rowOf(reader, key));
}

export async function getDestination(reader: Reader, key: ChannelKey): Promise<Destination> {
  const { settings, secrets } = await rowOf(reader, key);
  return { ...JSON.parse(settings), ...JSON.parse(reader.vault.open(secrets).toString()) };
}

/** Decides whether this person may save this address. It may look a name up, so it comes before the transaction. */
export async function vetChannel(
  user: User,
  input: ChannelInput,
  before?: Destination,
): Promise<Destination> {
  if (before && before.kind !== input.kind) {
    throw new Problem("invalid", say("channel.kind_fixed"));
  }
  if (input.kind === "slack" && input.secret) {
    throw new Problem("invalid", say("channel.slack_unsigned"));
  }
  // A form may send the address back as it was shown, which changes nothing.
  if (before && (input.url === before.url || input.url === shownUrl(before))) {
    return { ...input, url: before.url, urlSetByAdmin: before.urlSetByAdmin };
  }
  if (!user.isAdmin) await assertPublicUrl(input.url);
  return { ...input, urlSetByAdmin: user.isAdmin };
}

export async function createChannel(tx: Tx, projectId: string, destination: Destination): Promise<Channel> {
  const secret = missingSecret(destination);
  const row = { ...newRow(), project_id: projectId, busy_until: null, ...columnsOf(tx, destination, secret) };
  await tx.db.insertInto("channels").values(row).execute();
  return { ...(await toChannel(tx, row)), secret };
}

/** Saves what `vetted` changes in `before`, so that a change which someone else has made since is kept. */
export async function updateChannel(
  tx: Tx,
  key: ChannelKey,
  vetted: Destination,
  before: Destination,
): Promise<Channel> {
  await lockRow(tx, "channels", key.channelId);
  const current = await getDestination(tx, key);
  const latest = (field: keyof ChannelInput): Destination =>
    vetted[field] === before[field] ? current : vetted;
  const { url, urlSetByAdmin } = latest("url");
  const destination = {
    ...vetted,
    url,
    urlSetByAdmin,
    name: latest("name").name,
    secret: latest("secret").secret,
  };
  const secret = missingSecret(destination);
  await tx.db
    .updateTable("channels")
    .set(columnsOf(tx, destination, secret))
    .where("id", "=", key.channelId)
    .execute();
  return { ...(await getChannel(tx, key)), secret };
}

export async function deleteChannel(tx: Tx, key: ChannelKey): Promise<void> {
  const { id } = await rowOf(tx, key);
  await tx.db.deleteFrom("channels").where("id", "=", id).execute();
}

/** Keeps other processes from sending to the channel until then. False when one of them has it. */
export async function reserveChannel({ db }: Tx, id: string, until: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("channels")
    .set({ busy_until: until })
    .where("id", "=", id)
    .where((where) => where("busy_until", "is", null).or("busy_until", "<=", new Date().toISOString()))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Does nothing if that reservation has run out and another has taken its place. */
export async function freeChannel({ db }: Tx, id: string, until: string): Promise<void> {
  await db
    .updateTable("channels")
    .set({ busy_until: null })
    .where("id", "=", id)
    .where("busy_until", "=", until)
    .execute();
}

function rowOf({ db }: Reader, { projectId, channelId }: ChannelKey): Promise<Row> {
  return db
    .selectFrom("channels")
    .selectAll()
    .where("id", "=", channelId)
    .where("project_id", "=", projectId)
    .executeTakeFirstOrThrow(() => notFound("channel", channelId));
}

async function toChannel(reader: Reader, row: Row): Promise<Channel> {
  const [lastDelivery] = (await listDeliveries(reader, row.id, { limit: 1 })).items;
  return {
    id: row.id,
    projectId: row.project_id,
    createdAt: row.created_at,
    ...JSON.parse(row.settings),
    lastDelivery,
  };
}

function missingSecret({ kind, secret }: Destination): string | undefined {
  return kind === "webhook" && !secret ? generateSecret() : undefined;
}

function columnsOf(tx: Tx, destination: Destination, generated?: string): Pick<Row, "settings" | "secrets"> {
  const { url, secret = generated, ...settings } = destination;
  return {
    settings: JSON.stringify({ ...settings, url: shownUrl(destination) }),
    secrets: tx.vault.seal(JSON.stringify({ url, secret })),
  };
}

function shownUrl({ kind, url }: ChannelInput): string {
  const { origin, pathname, search } = new URL(url);
  return kind === "slack" ? `${origin}/…` : `${origin}${pathname}${search && "?…"}`;
}
