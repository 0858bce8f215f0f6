import type { EventOf, NewEvent, RunEvent } from "../protocol/run/events.ts";
import { hasEnded, type RunState } from "../protocol/run/state.ts";
import { prepared } from "../store/prepared.ts";
import type { Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import type { Wakeups } from "../store/wakeups.ts";
import { dayOf } from "./period.ts";

// What runs cost and what came of them, written with their events and kept when they are deleted. Each run has rows
// of its own, so that the steps of different runs never wait for each other.

/** Woken when a project may have come nearer to its budget. */
export const SPENDING_TOPIC = "spending";

/** Money is counted in whole billionths of a dollar, so that sums are exact. */
export const NANOS_PER_USD = 1e9;

/** A provider's counts are its own word, and must not overflow a column. */
const LARGEST_AMOUNT = 1e15;

type Spent = Pick<EventOf<"replied">, "usage" | "costUsd">;

const addToDay = prepared<Tables["usage_days"]>()(({ db }, value) =>
  db
    .insertInto("usage_days")
    .values({
      run_id: value("run_id"),
      day: value("day"),
      project_id: value("project_id"),
      nano_usd: value("nano_usd"),
      tokens: value("tokens"),
      unpriced_tokens: value("unpriced_tokens"),
    })
    .onConflict((conflict) =>
      conflict.columns(["run_id", "day"]).doUpdateSet((column) => ({
        nano_usd: column("usage_days.nano_usd", "+", column.ref("excluded.nano_usd")),
        tokens: column("usage_days.tokens", "+", column.ref("excluded.tokens")),
        unpriced_tokens: column("usage_days.unpriced_tokens", "+", column.ref("excluded.unpriced_tokens")),
      })),
    ),
);

export async function countRun(tx: Tx, { id, created }: RunState): Promise<void> {
  const { at, projectId, profile, by } = created;
  await tx.db
    .insertInto("usage_runs")
    .values({
      id,
      created_at: at,
      project_id: projectId,
      profile_id: profile.id,
      profile_name: profile.name,
      model: profile.model,
      person_id: by.id,
      person_name: by.name,
      pull_request: null,
      comments: 0,
      addressed: 0,
    })
    .execute();
  const nothing = { nano_usd: 0, tokens: 0, unpriced_tokens: 0 };
  await addToDay(tx, { run_id: id, day: dayOf(at), project_id: projectId, ...nothing });
}

/** Counts the events that took a run from `before` to `after`. */
export async function countEvents(
  tx: Tx,
  wakeups: Wakeups,
  [before, after]: readonly [RunState, RunState],
  events: readonly RunEvent[],
): Promise<void> {
  const line = { run_id: after.id, day: dayOf(after.at), project_id: after.created.projectId };
  for (const { usage, costUsd } of events.flatMap(spentIn)) {
    const tokens = amount(usage.input + usage.output + usage.cacheRead + usage.cacheWrite);
    const nanos = amount((costUsd ?? 0) * NANOS_PER_USD);
    await addToDay(tx, { ...line, nano_usd: nanos, tokens, unpriced_tokens: costUsd === null ? tokens : 0 });
    if (nanos > 0) tx.afterCommit(() => wakeups.publish(SPENDING_TOPIC, { kind: "changed" }));
  }
  if (after.pullRequest?.url !== before.pullRequest?.url) await countPullRequest(tx, after);
  if (hasEnded(after) && !hasEnded(before)) await countComments(tx, after);
}

/** Goes by an event's shape and not its type, so that no driver's spending can be left out. */
export function spentIn(event: NewEvent): Spent[] {
  if ("costUsd" in event) return [event];
  return "spent" in event && event.spent ? [event.spent] : [];
}

function amount(value: number): number {
  return Math.min(LARGEST_AMOUNT, Math.max(0, Math.round(value)));
}

async function countPullRequest({ db }: Tx, state: RunState): Promise<void> {
  const { id, at, created, pullRequest, workspace } = state;
  await db
    .updateTable("usage_runs")
    .set({ pull_request: pullRequest?.url ?? null })
    .where("id", "=", id)
    .execute();
  if (!pullRequest || !workspace) return;
  await db
    .insertInto("usage_pull_requests")
    .values({
      project_id: created.projectId,
      url: pullRequest.url,
      day: dayOf(at),
      place: JSON.stringify({ number: pullRequest.number, url: workspace.url, via: workspace.via }),
      state: "unknown",
      asked_at: "",
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Those that were written for this run's agent while it worked, and asked it for a change. A suggestion that was applied did not. */
async function countComments({ db }: Tx, { id, comments }: RunState): Promise<void> {
  const made = comments.filter(
    ({ kind, takenFrom, onForge, tried, deliveredAt, status }) =>
      kind === "change" &&
      !takenFrom &&
      !onForge &&
      !tried?.writeId &&
      (deliveredAt || status === "undelivered"),
  );
  if (made.length === 0) return;
  await db
    .updateTable("usage_runs")
    .set({ comments: made.length, addressed: made.filter(({ evidence }) => evidence).length })
    .where("id", "=", id)
    .execute();
}
