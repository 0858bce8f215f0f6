import { listOptIns } from "../feedback/settings.ts";
import { listProfiles } from "../projects/profiles.ts";
import { listProjects } from "../projects/projects.ts";
import { type Dependent, preventsDeletion } from "../protocol/api/dependents.ts";
import { Problem } from "../protocol/problem.ts";
import type { EventOf } from "../protocol/run/events.ts";
import type { Profile } from "../protocol/settings.ts";
import { schedulesOf } from "../schedules/rows.ts";
import { lockRow } from "../store/locks.ts";
import { notFound } from "../store/rows.ts";
import { liveRuns } from "../store/run-filters.ts";
import type { Reader, Tx } from "../store/store.ts";
import { say } from "./messages.ts";

const MOST_NAMED = 5;

type Noun = "provider" | "profile" | "agent" | "connector" | "project";

/** The ids of what something uses. */
type Uses = Partial<Record<Noun, readonly (string | undefined)[]>>;

/** Live runs come first. A schedule depends on its profile's provider and agent too. */
export async function dependentsOf(reader: Reader, noun: Noun, id: string): Promise<Dependent[]> {
  const row = reader.db.selectFrom(`${noun}s`).select("id").where("id", "=", id);
  await row.executeTakeFirstOrThrow(() => notFound(noun, id));
  // Profiles are read before runs: one that has let go of a provider did so after the runs that were starting on it.
  const settings = await settingsWithUses(reader);
  return [...(await runsWithUses(reader)), ...settings]
    .filter(([, uses]) => uses[noun]?.includes(id))
    .map(([dependent]) => dependent);
}

/** Whoever starts a run holds the rows of its project, profile and connectors, so none can start unseen. */
export async function assertUnneeded(tx: Tx, noun: Noun, id: string): Promise<void> {
  await lockRow(tx, `${noun}s`, id);
  const needing = (await dependentsOf(tx, noun, id)).filter(preventsDeletion);
  const runs = needing.filter(({ live }) => live).map(({ id, name }) => `"${name}" (${id.slice(0, 8)})`);
  const profiles = needing.filter(({ live }) => !live).map(({ name }) => `"${name}"`);
  if (profiles.length > 0)
    throw new Problem("conflict", say("deletion.profiles_need_it", { names: someOf(profiles) }));
  if (runs.length > 0) throw new Problem("conflict", say("deletion.runs_need_it", { names: someOf(runs) }));
}

function someOf(names: string[]): string[] {
  return names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"] : names;
}

async function runsWithUses({ db }: Reader): Promise<[Dependent, Uses][]> {
  const live = db.selectFrom("runs").select(["id", "view", "created_at"]).where(liveRuns);
  const rows = await db
    .selectFrom(live.as("live"))
    .innerJoin("events", (join) => join.onRef("events.run_id", "=", "live.id").on("events.seq", "=", 1))
    .select(["live.id", "live.view", "events.data"])
    .orderBy("live.created_at")
    .execute();
  return rows.map(({ id, view, data }) => {
    const { projectId, profile, connectorIds }: EventOf<"created"> = JSON.parse(data);
    return [
      { kind: "run", id, name: JSON.parse(view).title, projectId, live: true },
      { ...through(profile), project: [projectId], connector: connectorIds },
    ];
  });
}

async function settingsWithUses(reader: Reader): Promise<[Dependent, Uses][]> {
  const profiles = await listProfiles(reader);
  const throughProfile = (profileId?: string): Uses => through(profiles.find(({ id }) => id === profileId));
  const found = profiles.map((profile): [Dependent, Uses] => [
    { kind: "profile", id: profile.id, name: profile.name },
    { ...through(profile), profile: [] },
  ]);
  const optIns = await listOptIns(reader);
  for (const { id: projectId, name } of await listProjects(reader)) {
    const project = [projectId];
    for (const { id, settings } of await schedulesOf(reader, projectId))
      found.push([
        { kind: "schedule", id, name: settings.name, projectId },
        { ...throughProfile(settings.profileId), project, connector: settings.connectorIds },
      ]);
    const optIn = optIns.get(projectId);
    if (optIn)
      found.push([
        { kind: "feedback", id: projectId, name, projectId },
        { ...throughProfile(optIn.issues?.profileId), project },
      ]);
  }
  return found;
}

function through(profile: Pick<Profile, "id" | "providerId" | "agentId"> | undefined): Uses {
  return { profile: [profile?.id], provider: [profile?.providerId], agent: [profile?.agentId] };
}
