import { Cron } from "croner";
import cronstrue from "cronstrue";
import "cronstrue/locales/it.js";
import type { Language, SchedulePreview, Timing } from "../protocol/api/schedules.ts";
import type { Message } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

const PREVIEWED_TIMES = 5;

/** The first due time after `after`. Refuses a timing that is wrong, or has no such time. */
export function nextDueTime(timing: Timing, after: Date): Date {
  const time = parse(timing).nextRun(after);
  if (!time) throw badCron(timing, say("cron.never_due"));
  return time;
}

export function preview(timing: Timing, language: Language, after: Date): SchedulePreview {
  const times = [nextDueTime(timing, after)];
  while (times.length < PREVIEWED_TIMES) times.push(nextDueTime(timing, times.at(-1) ?? after));
  const { format } = new Intl.DateTimeFormat(language, {
    dateStyle: "full",
    timeStyle: "short",
    hourCycle: "h23",
    timeZone: timing.timeZone,
  });
  return {
    description: inWords(timing, language),
    nextTimes: times.map((time) => ({ at: time.toISOString(), text: format(time) })),
  };
}

function inWords(timing: Timing, locale: Language): string {
  try {
    return cronstrue.toString(timing.cron, { locale, use24HourTimeFormat: true, verbose: true });
  } catch {
    throw badCron(timing, say("cron.no_words"));
  }
}

function parse(timing: Timing): Cron {
  assertTimeZone(timing.timeZone);
  const fields = timing.cron.split(/\s+/).length;
  if (fields !== 5 && !timing.cron.startsWith("@"))
    throw badCron(timing, fields === 1 ? say("cron.one_field") : say("cron.fields", { fields }));
  try {
    return new Cron(timing.cron, { timezone: timing.timeZone, mode: "5-part" });
  } catch (error) {
    // The library numbers fields from a seconds field that is not there.
    const cause = messageOf(error).replace(/^Cron\w+: |configuration entry \d+ |\.$/g, "");
    throw badCron(timing, cause);
  }
}

function assertTimeZone(timeZone: string): void {
  // Offsets and abbreviations such as EST are refused even where they are known: they miss clock changes.
  if ((timeZone.includes("/") || timeZone === "UTC") && isKnown(timeZone)) return;
  throw new Problem("invalid", say("schedule.bad_time_zone", { timeZone: JSON.stringify(timeZone) }));
}

function isKnown(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

function badCron({ cron }: Timing, why: Message | string): Problem {
  return new Problem("invalid", say("schedule.bad_cron", { cron: JSON.stringify(cron), why }));
}
