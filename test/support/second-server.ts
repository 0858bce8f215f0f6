import { withDatabase } from "./database.ts";
import { type ReadyProject, startRidealong } from "./server.ts";

/** Adds another server to the first one's PostgreSQL database. They share nothing else. */
export async function withSecondServer<Ready extends ReadyProject>(first: Ready) {
  const second = await startRidealong({ env: await withDatabase(first.dataDir) });
  return {
    ...first,
    /** Makes `count` requests at once, to each server in turn. */
    atOnce: <Reply>(count: number, request: (api: ReadyProject["api"], index: number) => Promise<Reply>) =>
      Promise.all(
        Array.from({ length: count }, (_, index) => request(index % 2 ? second.api : first.api, index)),
      ),
  };
}
