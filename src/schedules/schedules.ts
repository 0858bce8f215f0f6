import { randomUUID } from "node:crypto";
import { assertConnectorsServe } from "../connectors/scope.ts";
import { assertBranchName } from "../git/address.ts";
import { getProfile } from "../projects/profiles.ts";
import { lockProject } from "../projects/projects.ts";
import { personOf, type User } from "../protocol/accounts.ts";
import type { ScheduleInput } from "../protocol/api/schedules.ts";
import type { Tx } from "../store/store.ts";
import { lockSchedule, type StoredSchedule, saveSchedule } from "./rows.ts";
import { nextDueTime, preview } from "./timing.ts";

export async function createSchedule(
  tx: Tx,
  user: User,
  projectId: string,
  settings: ScheduleInput,
  now: Date,
): Promise<StoredSchedule> {
  await lockProject(tx, projectId);
  await assertUsable(tx, user, projectId, settings, now);
  return saveSchedule(tx, {
    id: randomUUID(),
    projectId,
    createdAt: now.toISOString(),
    settings,
    state: { savedBy: personOf(user), failuresInARow: 0 },
    dueAt: nextDueTime(settings, now).toISOString(),
  });
}

export async function updateSchedule(
  tx: Tx,
  user: User,
  before: StoredSchedule,
  settings: ScheduleInput,
  now: Date,
): Promise<StoredSchedule> {
  await assertUsable(tx, user, before.projectId, settings, now);
  const isRetimed = settings.cron !== before.settings.cron || settings.timeZone !== before.settings.timeZone;
  const dueAt = isRetimed && before.dueAt ? nextDueTime(settings, now).toISOString() : before.dueAt;
  return saveSchedule(tx, {
    ...before,
    settings,
    state: { ...before.state, savedBy: personOf(user) },
    dueAt,
  });
}

export async function pauseSchedule(tx: Tx, id: string): Promise<StoredSchedule> {
  const schedule = await lockSchedule(tx, id);
  if (schedule.state.pausedBy) return schedule;
  return saveSchedule(tx, { ...schedule, state: { ...schedule.state, pausedBy: "person" }, dueAt: null });
}

/** Due times that passed during the pause are not caught up. */
export async function resumeSchedule(tx: Tx, id: string, now: Date): Promise<StoredSchedule> {
  const schedule = await lockSchedule(tx, id);
  if (!schedule.state.pausedBy) return schedule;
  const state = { ...schedule.state, pausedBy: undefined, failuresInARow: 0 };
  return saveSchedule(tx, { ...schedule, state, dueAt: nextDueTime(schedule.settings, now).toISOString() });
}

/** Its runs stay. */
export async function deleteSchedule(tx: Tx, id: string): Promise<void> {
  await lockSchedule(tx, id);
  await tx.db.deleteFrom("schedules").where("id", "=", id).execute();
}

async function assertUsable(
  tx: Tx,
  user: User,
  projectId: string,
  settings: ScheduleInput,
  now: Date,
): Promise<void> {
  preview(settings, "en", now);
  if (settings.baseBranch) assertBranchName(settings.baseBranch);
  await getProfile(tx, settings.profileId);
  await assertConnectorsServe(tx, user, projectId, settings.connectorIds ?? []);
}
