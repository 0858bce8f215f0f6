import pg from "pg";

/** A pool whose broken connections never end the process. Whoever is using one hears of it from their next query. */
export function createPool(config: pg.PoolConfig): pg.Pool {
  const ignore = (): void => {};
  return (
    new pg.Pool(config)
      .on("error", ignore)
      // The pool stops listening as it hands a connection over, which is before its taker can begin to.
      .on("connect", (client) => client.on("error", ignore))
  );
}
