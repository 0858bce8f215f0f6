import pLimit from "p-limit";
import { awaitsTurn, hasEnded, type RunState } from "../protocol/run/state.ts";
import { compressAhead } from "../store/compression.ts";
import type { Job } from "../store/jobs/jobs.ts";
import type { Store, Tx } from "../store/store.ts";
import { changeLockedRun, type Decide } from "./change.ts";
import { lockRun } from "./lock.ts";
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
  /** Does `work` only if the run has been cancelled and has yet to end. It may append meanwhile, and not afterwards. */
  ifCancelling(work: () => Promise<unknown>): Promise<void>;
  /** Throws `Superseded` if another worker has claimed the run. For just before an effect outside the database. */
  confirm(): Promise<void>;
  release(): Promise<void>;
}

export async function claimRun(log: RunLog, store: Store, job: Job): Promise<Claim> {
  const { runId } = job;
  const claimed = await store.transact(async (tx) => {
    const row = await lockRun(tx, runId);
    // A worker that stalled between getting the job and getting here must not take the run from the next.
    if (!row || !(await job.isHeld(tx))) throw new Superseded();
    const epoch = row.epoch + 1;
    await tx.db.updateTable("runs").set({ epoch, claimed: 1 }).where("id", "=", runId).execute();
    const resume: Decide = (state) =>
      (row.claimed && state.clock.since) || awaitsTurn(state) ? [{ type: "resumed" }] : [];
    return { epoch, state: await changeLockedRun(log, tx, await log.read(tx, runId), resume) };
  });
  let { state } = claimed;
  // An outside agent's requests come at any time, and one append beside another would be taken for another worker's.
  const inTurn = pLimit(1);

  function assertStillOurs(latest: RunState): RunState {
    const stoppedByPerson = latest.finish && !state.finish;
    if (stoppedByPerson || latest.head !== state.head) throw new Superseded();
    return latest;
  }

  /** Under the row's lock, no other claim can come between this check and the commit. */
  async function fence(tx: Tx): Promise<void> {
    if ((await lockRun(tx, runId))?.epoch !== claimed.epoch) throw new Superseded();
  }

  return {
    get state() {
      return state;
    },
    refresh: () =>
      inTurn(async () => {
        state = assertStillOurs(await log.read(store, runId));
        return state;
      }),
    append: (entries) =>
      inTurn(async () => {
        if (typeof entries !== "function") await compressAhead(entries.flatMap(({ blobs = [] }) => blobs));
        state = await store.transact(async (tx) => {
          await fence(tx);
          const latest = assertStillOurs(await log.read(tx, runId));
          return changeLockedRun(log, tx, latest, typeof entries === "function" ? entries : () => entries);
        });
        return state;
      }),
    async ifCancelling(work) {
      const [known, latest] = [state, await log.read(store, runId)];
      if (latest.finish?.status !== "cancelled" || hasEnded(latest) || latest.head !== known.head) return;
      state = latest;
      await work().finally(() => {
        state = known;
      });
    },
    confirm: () => store.transact(fence),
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
