import { configFor } from "../connectors/scope.ts";
import { findProfile } from "../projects/profiles.ts";
import type { ScheduleWarning } from "../protocol/api/schedules.ts";
import { isOwnProblem } from "../store/failures.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";
import type { StoredSchedule } from "./rows.ts";

/** Read afresh each time, since profiles and connectors change under a schedule. `by` is whose run it would be. */
export async function warningsFor(
  reader: Reader,
  { projectId, settings, state }: StoredSchedule,
  by: { id: string } = state.savedBy,
): Promise<ScheduleWarning[]> {
  const profile = await findProfile(reader, settings.profileId);
  const codes = new Set<ScheduleWarning["code"]>();
  if (!profile) codes.add("profile_deleted");
  for (const id of settings.connectorIds ?? []) {
    await configFor(reader, id, { projectId, by }).catch((error: unknown) => {
      if (!isOwnProblem(error)) throw error;
      codes.add(error.kind === "not_found" ? "connector_deleted" : "connector_withdrawn");
    });
  }
  if (profile?.reviewPlan) codes.add("plan_review");
  if (profile?.startGate === "always") codes.add("start_gate");
  return [...codes].map((code) => say(code));
}
