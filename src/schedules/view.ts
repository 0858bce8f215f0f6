import type { Language, Schedule } from "../protocol/api/schedules.ts";
import type { Reader } from "../store/store.ts";
import { listFirings } from "./history.ts";
import type { StoredSchedule } from "./rows.ts";
import { preview } from "./timing.ts";
import { warningsFor } from "./warnings.ts";

/** A schedule as the API shows it. */
export async function showSchedule(
  reader: Reader,
  schedule: StoredSchedule,
  language: Language,
): Promise<Schedule> {
  const { id, projectId, createdAt, settings, state } = schedule;
  const { savedBy, pausedBy, failuresInARow } = state;
  const { description, nextTimes } = preview(settings, language, new Date());
  return {
    id,
    projectId,
    createdAt,
    ...settings,
    savedBy,
    pausedBy,
    failuresInARow,
    description,
    nextTimes: pausedBy ? [] : nextTimes,
    warnings: await warningsFor(reader, schedule),
    lastFiring: (await listFirings(reader, id, { limit: 1 })).items[0],
  };
}
