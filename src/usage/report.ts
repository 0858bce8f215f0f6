import type { ProjectUsage, Tally } from "../protocol/api/usage.ts";
import type { Reader, Store } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { budgetOf } from "./budget.ts";
import { NANOS_PER_USD } from "./ledger.ts";
import { dayOf, daysOf, type Period } from "./period.ts";
import { tallyPullRequests } from "./pull-requests.ts";

/** One run on one day. */
export type Line = Tables["usage_days"] & Tables["usage_runs"];

export async function usageOf(store: Store, projectId: string, period: Period): Promise<ProjectUsage> {
  const pullRequests = await tallyPullRequests(store, projectId, period);
  const lines = await linesOf(store, projectId, period);
  const byDay = grouped(lines, "day");
  const created = lines.filter(isFirstDay);
  return {
    ...tally(lines),
    ...period,
    budget: await budgetOf(store, projectId),
    unpricedModels: [
      ...new Set(lines.flatMap(({ model, unpriced_tokens }) => (unpriced_tokens > 0 ? model : []))),
    ],
    days: daysOf(period).map((day) => ({ day, ...tally(byDay.get(day) ?? []) })),
    profiles: sharesOf(lines, "profile"),
    people: sharesOf(lines, "person"),
    pullRequests,
    comments: { made: sum(created, "comments"), addressed: sum(created, "addressed") },
  };
}

/** The oldest first. */
export function linesOf({ db }: Reader, projectId: string, { from, to }: Period): Promise<Line[]> {
  return db
    .selectFrom("usage_days")
    .innerJoin("usage_runs", "id", "run_id")
    .selectAll()
    .where("usage_days.project_id", "=", projectId)
    .where("day", ">=", from)
    .where("day", "<=", to)
    .orderBy("day")
    .orderBy("created_at")
    .execute();
}

export function isFirstDay({ day, created_at }: Line): boolean {
  return day === dayOf(created_at);
}

function tally(lines: readonly Line[]): Tally {
  return {
    costUsd: sum(lines, "nano_usd") / NANOS_PER_USD,
    runs: lines.filter(isFirstDay).length,
    tokens: sum(lines, "tokens"),
    unpricedTokens: sum(lines, "unpriced_tokens"),
  };
}

/** Each goes by the last name that it had. */
function sharesOf(lines: readonly Line[], by: "profile" | "person"): ProjectUsage["people"] {
  return [...grouped(lines, `${by}_id`)]
    .map(([id, own]) => ({ id, name: own.at(-1)?.[`${by}_name`] ?? "", ...tally(own) }))
    .sort((a, b) => b.costUsd - a.costUsd || b.runs - a.runs);
}

function grouped(lines: readonly Line[], column: "day" | "profile_id" | "person_id"): Map<string, Line[]> {
  const groups = new Map<string, Line[]>();
  for (const line of lines) {
    const group = groups.get(line[column]) ?? [];
    group.push(line);
    groups.set(line[column], group);
  }
  return groups;
}

function sum<Column extends string>(lines: readonly Record<Column, number>[], column: Column): number {
  return lines.reduce((total, line) => total + line[column], 0);
}
