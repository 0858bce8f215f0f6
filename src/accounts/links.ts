import ipaddr from "ipaddr.js";
import type { PasswordLink, PasswordLinkHolder, User } from "../protocol/accounts.ts";
import { coded } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader, Tx } from "../store/store.ts";
import {
  holderOf,
  issueCredential,
  LINKS,
  revokeAll,
  startSession,
  type Token,
  useUp,
} from "./credentials.ts";
import { say } from "./messages.ts";
import { ensureFirstAdmin, FIRST_ADMIN, findFirstAdmin, getUserRow, lockPeople, toUser } from "./users.ts";

export interface Parties {
  userId: string;
  /** The admin who made it for them. */
  issuedBy?: string;
  issuedWith?: Token;
}

export async function createLoginLink(tx: Tx, publicUrl: string, parties?: Parties): Promise<string> {
  return `${publicUrl}/login?token=${(await issueCredential(tx, "link", parties ?? {})).secret}`;
}

/** The link that a new server prints. Once it has people, its log must not hold a way in. */
export async function createFirstLink(tx: Tx, publicUrl: string): Promise<string | undefined> {
  const [first, second] = await tx.db.selectFrom("users").select("signed_in_at").limit(2).execute();
  return second || first?.signed_in_at ? undefined : createLoginLink(tx, publicUrl);
}

/** Whom a link would sign in. It uses nothing up. */
export async function checkLoginLink(reader: Reader, secret: string): Promise<Omit<User, "id"> | undefined> {
  const link = await reader.db
    .selectFrom("credentials")
    .select("user_id")
    .where("kind", "=", "link")
    .where("hash", "=", sha256(secret))
    .where("expires_at", ">", new Date().toISOString())
    .executeTakeFirst();
  if (!link) return undefined;
  if (link.user_id) return toUser(await getUserRow(reader, link.user_id));
  return (await findFirstAdmin(reader)) ?? FIRST_ADMIN;
}

/** Uses up a link, and returns a session's secret. */
export async function redeemLoginLink(tx: Tx, secret: string): Promise<string | undefined> {
  await lockPeople(tx);
  const link = await useUp(tx, "link", secret);
  return link && startSession(tx, link.user_id ?? (await ensureFirstAdmin(tx)).id);
}

/** It replaces the person's earlier one. The secret is in the fragment, which reaches no log. */
export async function createPasswordLink(tx: Tx, publicUrl: string, parties: Parties): Promise<PasswordLink> {
  await revokeAll(tx, parties.userId, ["password_link"]);
  const { secret, expiresAt } = await issueCredential(tx, "password_link", parties);
  const { hostname } = new URL(publicUrl);
  const isLoopback = isThisMachine(hostname);
  const warning = say("link.loopback", { host: hostname });
  return {
    url: `${publicUrl}/set-password#${secret}`,
    expiresAt,
    isLoopback,
    ...(isLoopback && { warning: warning.text, ...coded(warning) }),
  };
}

export async function checkPasswordLink(reader: Reader, secret: string): Promise<PasswordLinkHolder> {
  const row = await holderOf(reader, "password_link", secret);
  if (!row) throw deadLink();
  return { name: row.name, email: row.email, isInvitation: row.signed_in_at === null };
}

/** A reset takes an account back, so every other way into it ends, even tokens that an intruder made. */
export async function redeemPasswordLink(
  tx: Tx,
  secret: string,
  { hash, name }: { hash: string; name?: string },
): Promise<{ user: User; session: string }> {
  await lockPeople(tx);
  const userId = (await useUp(tx, "password_link", secret))?.user_id;
  if (!userId) throw deadLink();
  await tx.db.updateTable("users").set({ password_hash: hash, name }).where("id", "=", userId).execute();
  await revokeAll(tx, userId, [...LINKS, "session", "token"]);
  return { user: toUser(await getUserRow(tx, userId)), session: await startSession(tx, userId) };
}

function deadLink(): Problem {
  return new Problem("not_found", say("link.expired"));
}

function isThisMachine(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  if (!ipaddr.isValid(host)) return /(^|\.)localhost\.?$/.test(host);
  return ["loopback", "unspecified"].includes(ipaddr.process(host).range());
}
