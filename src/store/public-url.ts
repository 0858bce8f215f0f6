import { isOutage } from "./failures.ts";
import type { Reader, Store } from "./store.ts";

// A worker serves no page, and still writes links to it. So each server leaves word of where the page is.

const KEY = "public_url";

export async function lastPublicUrl({ db }: Reader): Promise<string | undefined> {
  return (await db.selectFrom("meta").select("value").where("key", "=", KEY).executeTakeFirst())?.value;
}

export async function notePublicUrl(store: Store, value: string): Promise<void> {
  if ((await lastPublicUrl(store)) === value) return;
  await store
    .transact(({ db }) =>
      db
        .insertInto("meta")
        .values({ key: KEY, value })
        .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
        .execute(),
    )
    .catch((error: unknown) => {
      // A server must start on a full disk, so that somebody can free it.
      if (!isOutage(error)) throw error;
    });
}
