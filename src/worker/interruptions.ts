import type { Claim } from "../runs/claim.ts";
import type { RunsContext } from "../runs/context.ts";
import { isInterruption } from "../runs/log.ts";
import { type Service, startTicker } from "../store/ticker.ts";

const LOOK_MS = 2_000;

/**
 * A wake-up from another process can be lost, and a cancelled run would stream on to the end of its reply.
 * So one query finds the runs in hand that someone else has appended to, and only those are read.
 */
export function watchForInterruptions(
  context: RunsContext,
  inHand: ReadonlyMap<string, { claim?: Claim; interrupt(): void }>,
): Service {
  const { store, log } = context;

  async function look(): Promise<undefined> {
    if (store.dialect === "sqlite" || inHand.size === 0) return;
    const runs = await store.db
      .selectFrom("runs")
      .select(({ selectFrom }) => [
        "id",
        selectFrom("events")
          .select(({ fn }) => fn.max("seq").as("seq"))
          .whereRef("run_id", "=", "runs.id")
          .as("seq"),
      ])
      .where("id", "in", [...inHand.keys()])
      .execute();
    for (const { id, seq } of runs) {
      const { claim, interrupt } = inHand.get(id) ?? {};
      const known = claim?.state;
      if (known && Number(seq) > known.seq && isInterruption(known, await log.read(store, id))) interrupt?.();
    }
  }

  return startTicker(context, "interruptions", look, LOOK_MS);
}
