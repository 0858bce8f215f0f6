import type { RunState } from "../protocol/state.ts";
import type { Store } from "../store/store.ts";
import { changeRun, type Decide } from "./change.ts";
import type { Entry, RunLog } from "./log.ts";

/** The run is no longer this worker's: a person stopped it, or another worker took it. */
export class Superseded extends Error {}

/** One worker's right to append to one run. */
export interface Claim {
  /** As of this worker's last look. People may have appended since. */
  readonly state: RunState;
  refresh(): Promise<RunState>;
  /** A function decides on the very state that it appends to. */
  append(entries: readonly Entry[] | Decide): Promise<RunState>;
  release(): Promise<void>;
}

export async function claimRun(log: RunLog, store: Store, runId: string): Promise<Claim> {
  const claimed = await store.transact(async (tx) => {
    const row = await tx.db
      .selectFrom("runs")
      .select(["epoch", "claimed"])
      .where("id", "=", runId)
      .executeTakeFirstOrThrow();
    const epoch = row.epoch + 1;
    await tx.db.updateTable("runs").set({ epoch, claimed: 1 }).where("id", "=", runId).execute();
    const resume: Decide = ({ clock }) => (row.claimed && clock.since ? [{ type: "resumed" }] : []);
    return { epoch, state: await changeRun(log, tx, runId, resume) };
  });
  let { state } = claimed;

  function assertStillOurs(latest: RunState): RunState {
    const stoppedByPerson = latest.finish && !state.finish;
    if (stoppedByPerson || latest.head !== state.head) throw new Superseded();
    return latest;
  }

  return {
    get state() {
      return state;
    },
    async refresh() {
      state = assertStillOurs(await log.read(store, runId));
      return state;
    },
    async append(entries) {
      state = await store.transact(async (tx) => {
        const row = await tx.db.selectFrom("runs").select("epoch").where("id", "=", runId).executeTakeFirst();
        if (row?.epoch !== claimed.epoch) throw new Superseded();
        return changeRun(log, tx, runId, (latest) => {
          assertStillOurs(latest);
          return typeof entries === "function" ? entries(latest) : entries;
        });
      });
      return state;
    },
    async release() {
      await store.transact((tx) =>
        tx.db
          .updateTable("runs")
          .set({ claimed: 0 })
          .where("id", "=", runId)
          .where("epoch", "=", claimed.epoch)
          .execute(),
      );
    },
  };
}
