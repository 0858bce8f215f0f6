import type { UsageQuery } from "../protocol/api/usage.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

const DAY_MS = 86_400_000;
const MOST_DAYS = 366;

/** Its first and last days, in UTC. */
export interface Period {
  from: string;
  to: string;
}

export function dayOf(time: string): string {
  return time.slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return dayOf(new Date(Date.parse(day) + days * DAY_MS).toISOString());
}

export function thisMonth(): string {
  return new Date().toISOString().slice(0, 7);
}

export function wholeMonth(month: string): Period {
  const last = new Date(`${month}-01`);
  last.setUTCMonth(last.getUTCMonth() + 1, 0);
  return { from: `${month}-01`, to: dayOf(last.toISOString()) };
}

export function daysOf(period: Period): string[] {
  return Array.from({ length: lengthOf(period) }, (_, index) => addDays(period.from, index));
}

/** `from` alone runs until today, and `to` alone from the start of its month. */
export function periodOf({ month, ...days }: UsageQuery): Period {
  if (!days.from && !days.to) return wholeMonth(month ?? thisMonth());
  if (month) throw new Problem("invalid", say("usage.month_and_days"));
  const { to = dayOf(new Date().toISOString()), from = `${to.slice(0, 7)}-01` } = days;
  if (from > to || lengthOf({ from, to }) > MOST_DAYS)
    throw new Problem("invalid", say("usage.bad_period", { from, to, days: MOST_DAYS }));
  return { from, to };
}

function lengthOf({ from, to }: Period): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}
