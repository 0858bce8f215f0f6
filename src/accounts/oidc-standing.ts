import { setTimeout as sleep } from "node:timers/promises";
import type { UpdateQueryBuilder, UpdateResult } from "kysely";
import type { Logger } from "pino";
import { redact } from "../net/redact.ts";
import { Problem } from "../protocol/problem.ts";
import type { Store, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { DAY_SECONDS, secondsAfter } from "./credentials.ts";
import { say } from "./messages.ts";
import { DEADLINE_SECONDS, type OidcClient, reasonOf } from "./oidc-client.ts";
import { getUserRow, type UserRow } from "./users.ts";

// An account that is bound to the provider works only while the provider has confirmed it within a day.

const RECHECK_SECONDS = 3_600;
/** Longer than an answer takes: a provider may end a refresh token that is used twice. */
const RETRY_SECONDS = 60;
const POLL_MS = 200;

interface Asker {
  store: Store;
  logger: Logger;
  oidc?: OidcClient;
}

/** It names its issuer, so that it is never sent to another. */
interface Grant {
  issuer: string;
  refreshToken: string;
}

export async function confirmAccount(tx: Tx, userId: string, grant?: Grant): Promise<void> {
  await tx.db
    .updateTable("users")
    .set({
      oidc_confirmed_at: new Date().toISOString(),
      oidc_grant: grant && tx.vault.seal(JSON.stringify(grant)),
    })
    .where("id", "=", userId)
    .execute();
}

/** A link from whoever runs the server must let its person in, for a day, even with the provider out of order. */
export function vouchFor(tx: Tx, userId: string): Promise<void> {
  return confirmAccount(tx, userId);
}

/** Asks the provider when that is due, and throws unless the account may still be used. */
export async function assertConfirmed({ store, logger, oidc }: Asker, found: UserRow): Promise<void> {
  if (!oidc || !found.oidc_subject || isWithin(found.oidc_confirmed_at, RECHECK_SECONDS)) return;
  await recheck(store, oidc, found).catch((error: unknown) =>
    logger.warn(
      { userId: found.id, reason: redact(reasonOf(error), [oidc.clientSecret]) },
      "could not recheck an account with single sign-on",
    ),
  );
  // Another request may be asking, on any machine.
  for (let waited = 0; waited < DEADLINE_SECONDS * 1_000; waited += POLL_MS) {
    const row = await getUserRow(store, found.id);
    if (isWithin(row.oidc_confirmed_at, DAY_SECONDS)) return;
    if (!row.oidc_grant || !isWithin(row.oidc_asked_at, DEADLINE_SECONDS)) break;
    await sleep(POLL_MS);
  }
  throw new Problem("unauthenticated", say("account.not_confirmed"));
}

async function recheck(
  store: Store,
  oidc: OidcClient,
  { id, oidc_grant, oidc_asked_at }: UserRow,
): Promise<void> {
  if (!oidc_grant || isWithin(oidc_asked_at, RETRY_SECONDS)) return;
  // Of requests that come together one gets the row, and its answer must not undo a sign-in that came meanwhile.
  const update = ({ db }: Tx): UpdateQueryBuilder<Tables, "users", "users", UpdateResult> =>
    db.updateTable("users").where("id", "=", id).where("oidc_grant", "=", oidc_grant);
  const { numUpdatedRows } = await store.transact((tx) =>
    update(tx)
      .set({ oidc_asked_at: new Date().toISOString() })
      .where("oidc_asked_at", oidc_asked_at ? "=" : "is", oidc_asked_at)
      .executeTakeFirstOrThrow(),
  );
  if (numUpdatedRows === 0n) return;

  const { issuer, refreshToken: last }: Grant = JSON.parse(store.vault.open(oidc_grant).toString());
  const refreshToken = issuer === oidc.issuer ? await oidc.refresh(last) : undefined;
  await store.transact(async (tx) => {
    const cleared = await update(tx)
      .set({ oidc_grant: null, oidc_confirmed_at: null })
      .executeTakeFirstOrThrow();
    if (refreshToken && cleared.numUpdatedRows > 0n) await confirmAccount(tx, id, { issuer, refreshToken });
  });
}

function isWithin(time: string | null, seconds: number): boolean {
  return time !== null && secondsAfter(time, seconds) > new Date().toISOString();
}
