import pg from "pg";
import { codeOf, isUnknownAuthority } from "../../net/cause.ts";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { StoreFailure, Undone } from "../failures.ts";
import { say, sayToOperator } from "../messages.ts";

const DISK_FULL = /^(53100|58030)$/;
/** A deadlock, a failure to serialise, or too long a wait for a lock. */
const LOST_RACE = /^(40P01|40001|55P03)$/;
/** The server is stopping or starting, ended this session, or has become a standby. */
const SESSION_OVER = /^(08...|57P0.|25P03|25006)$/;
const NOT_ADMITTED = "28000";
const IDLED_TOO_LONG = "25P03";

/** Only an answer from the server shows that the connection still works. */
export function isConnectionLost(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError) || SESSION_OVER.test(codeOf(error));
}

/** A statement's error in words, unless the fault is the statement's own. */
export function statementFailure(cause: unknown): unknown {
  if (isConnectionLost(cause)) {
    return new Undone(say("database.connection_lost"), { cause });
  }
  if (LOST_RACE.test(codeOf(cause))) {
    return new Undone(say("database.busy"), { cause });
  }
  if (!DISK_FULL.test(codeOf(cause))) return cause;
  return new StoreFailure("storage_full", say("database.disk_full"), { cause });
}

export function commitFailure(cause: unknown): unknown {
  if (!isConnectionLost(cause) || codeOf(cause) === IDLED_TOO_LONG) return statementFailure(cause);
  return new StoreFailure("unavailable", say("database.commit_unknown"), { cause });
}

export function connectingFailure(cause: unknown): StoreFailure {
  if (cause instanceof StoreFailure) return cause;
  return new StoreFailure("unavailable", say("database.unreachable"), { cause });
}

/** For whoever starts the server. It names the place and the user, and never the password. */
export function openingFailure(
  { host, port, user = "", database = "", ssl }: pg.Client,
  cause: unknown,
): Problem {
  const server = `${host}:${port}`;
  const code = codeOf(cause);
  if (code === "28P01" || /password must be/.test(messageOf(cause))) {
    return new Problem("invalid", sayToOperator("postgres.password_refused", { server, user }));
  }
  if (code === "3D000") {
    return new Problem("invalid", sayToOperator("postgres.no_database", { server, database }));
  }
  const tls = tlsFault(cause, Boolean(ssl));
  if (tls)
    return new Problem("invalid", sayToOperator(`postgres.${tls}`, { server, detail: messageOf(cause) }));
  return new Problem(
    "unavailable",
    isConnectionLost(cause)
      ? sayToOperator("postgres.unreachable", { server, detail: messageOf(cause) || code })
      : sayToOperator("postgres.refused", { server, detail: messageOf(cause) }),
  );
}

function tlsFault(
  cause: unknown,
  usesTls: boolean,
): "unknown_authority" | "other_name" | "certificate_dates" | "no_tls" | "may_need_tls" | undefined {
  const code = codeOf(cause);
  if (isUnknownAuthority(cause)) return "unknown_authority";
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") return "other_name";
  if (code === "CERT_HAS_EXPIRED" || code === "CERT_NOT_YET_VALID") return "certificate_dates";
  // The driver gives this one no code.
  if (/does not support SSL/.test(messageOf(cause))) return "no_tls";
  return code === NOT_ADMITTED && !usesTls ? "may_need_tls" : undefined;
}
