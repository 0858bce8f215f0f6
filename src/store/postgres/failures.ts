import pg from "pg";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { codeOf, StoreFailure, Undone } from "../failures.ts";

const DISK_FULL = /^(53100|58030)$/;
/** A deadlock, a failure to serialise, or too long a wait for a lock. */
const LOST_RACE = /^(40P01|40001|55P03)$/;
/** The server is stopping or starting, ended this session, or has become a standby. */
const SESSION_OVER = /^(08...|57P0.|25P03|25006)$/;
const IDLED_TOO_LONG = "25P03";

/** Only an answer from the server shows that the connection still works. */
export function isConnectionLost(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError) || SESSION_OVER.test(codeOf(error));
}

/** A statement's error in words, unless the fault is the statement's own. */
export function statementFailure(cause: unknown): unknown {
  if (isConnectionLost(cause)) {
    return new Undone("The server lost its connection to the database. Try again shortly.", { cause });
  }
  if (LOST_RACE.test(codeOf(cause))) {
    return new Undone(
      "The database is busy with the same data, and nothing was changed. Try again shortly.",
      {
        cause,
      },
    );
  }
  if (!DISK_FULL.test(codeOf(cause))) return cause;
  return new StoreFailure(
    "storage_full",
    "The database's disk is full or failing. Free some space and try again; nothing saved earlier is lost.",
    { cause },
  );
}

export function commitFailure(cause: unknown): unknown {
  if (!isConnectionLost(cause) || codeOf(cause) === IDLED_TOO_LONG) return statementFailure(cause);
  return new StoreFailure(
    "unavailable",
    "The server lost its connection to the database while saving, so this change may or may not have been made. Look before you repeat it, or repeat it with the same Idempotency-Key.",
    { cause },
  );
}

export function connectingFailure(cause: unknown): StoreFailure {
  return new StoreFailure(
    "unavailable",
    "The server cannot reach its database. Try again shortly; if this lasts, check that PostgreSQL is running.",
    { cause },
  );
}

/** For whoever starts the server. It names the place and the user, and never the password. */
export function openingFailure({ host, port, user, database }: pg.Client, cause: unknown): Problem {
  const server = `PostgreSQL at ${host}:${port}`;
  const code = codeOf(cause);
  if (code === "28P01" || /password must be/.test(messageOf(cause))) {
    return new Problem(
      "invalid",
      `${server} refused the password of the user "${user}". Check both in RIDEALONG_DATABASE_URL.`,
    );
  }
  if (code === "3D000") {
    return new Problem(
      "invalid",
      `${server} has no database "${database}". Create it with \`createdb --encoding UTF8\`, or correct RIDEALONG_DATABASE_URL.`,
    );
  }
  return new Problem(
    "unavailable",
    isConnectionLost(cause)
      ? `${server} cannot be reached: ${messageOf(cause) || code}. Check that it is running, and RIDEALONG_DATABASE_URL.`
      : `${server} refused the connection: ${messageOf(cause)}. Check its settings, and RIDEALONG_DATABASE_URL.`,
  );
}
