import type { CompiledQuery, DatabaseConnection, Driver, QueryResult, TransactionSettings } from "kysely";
import type pg from "pg";
import { commitFailure, connectingFailure, isConnectionLost, statementFailure } from "./failures.ts";
import { toParameter } from "./values.ts";

/**
 * A frozen process loses its locks when its transaction idles, or stops taking what is sent to it. Its other
 * transactions give up waiting before that, so that they do not inherit those locks one after another.
 */
const LIMITS = `
  set local idle_in_transaction_session_timeout = '5s';
  set local tcp_user_timeout = '5s';
  set local lock_timeout = '2s'`;

interface Connection extends DatabaseConnection {
  begin(settings: TransactionSettings): Promise<void>;
  commit(): Promise<void>;
  rollback(): Promise<void>;
  release(): void;
}

/** Kysely's own driver reuses a broken connection, and cannot tell a failed commit from one of unknown outcome. */
export function createDriver(pool: pg.Pool): Driver {
  return {
    init: () => Promise.resolve(),
    acquireConnection: () =>
      pool.connect().then(connectionOn, (error: unknown) => Promise.reject(connectingFailure(error))),
    beginTransaction: (connection: Connection, settings) => connection.begin(settings),
    commitTransaction: (connection: Connection) => connection.commit(),
    rollbackTransaction: (connection: Connection) => connection.rollback(),
    releaseConnection: async (connection: Connection) => connection.release(),
    destroy: () => pool.end(),
  };
}

function connectionOn(client: pg.PoolClient): Connection {
  let loss: unknown;
  const noteLoss = (error: unknown): void => {
    loss ??= error;
  };
  client.on("error", noteLoss);

  async function send(text: string, values?: unknown[], explain = statementFailure): Promise<pg.QueryResult> {
    if (loss) throw statementFailure(loss);
    try {
      return await client.query(text, values);
    } catch (error) {
      if (isConnectionLost(error)) noteLoss(error);
      throw explain(error);
    }
  }

  return {
    async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
      const { rows, rowCount, command } = await send(sql, parameters.map(toParameter));
      return { rows, numAffectedRows: command === "SELECT" ? undefined : BigInt(rowCount ?? 0) };
    },
    streamQuery() {
      throw new Error("Results are not streamed. Read them in pages.");
    },
    async begin({ isolationLevel = "read committed" }) {
      await send(`begin isolation level ${isolationLevel}; ${LIMITS}`);
    },
    async commit() {
      const { command } = await send("commit", undefined, commitFailure);
      // This is all that PostgreSQL says when a statement failed and its error was caught.
      if (command === "ROLLBACK")
        throw new Error("A statement failed, so its transaction was not committed.");
    },
    async rollback() {
      // Closing the connection rolls back too, and this error would hide the one that matters.
      await send("rollback").catch(noteLoss);
    },
    release() {
      client.off("error", noteLoss);
      client.release(loss !== undefined);
    },
  };
}
