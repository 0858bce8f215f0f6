import { pino } from "pino";
import { expect, it, onTestFinished } from "vitest";
import { ensureFirstAdmin } from "../../src/accounts/users.ts";
import { createProfile } from "../../src/projects/profiles.ts";
import { createProject } from "../../src/projects/projects.ts";
import { createProvider } from "../../src/projects/providers.ts";
import { personOf } from "../../src/protocol/accounts.ts";
import { ScheduleInput } from "../../src/protocol/api/schedules.ts";
import { ProfileInput, ProjectInput } from "../../src/protocol/settings.ts";
import { discardSetting } from "../../src/retention/discard.ts";
import { cancel } from "../../src/review/commands.ts";
import { changeRun } from "../../src/runs/change.ts";
import { listRuns } from "../../src/runs/listing.ts";
import { createRunLog } from "../../src/runs/log.ts";
import { fireDue } from "../../src/schedules/fire.ts";
import { listFirings } from "../../src/schedules/history.ts";
import { lockSchedule, readSchedule } from "../../src/schedules/rows.ts";
import {
  createSchedule,
  pauseSchedule,
  resumeSchedule,
  updateSchedule,
} from "../../src/schedules/schedules.ts";
import { createWakeups } from "../../src/store/wakeups.ts";
import { openStoreOf } from "../support/database.ts";
import { tempDir } from "../support/git.ts";

/** The real firing code on a real database, with the time given and no worker, so runs stay active until cancelled. */
async function nightlySince(created: string) {
  const dataDir = tempDir();
  const open = async () => {
    const wakeups = createWakeups();
    const store = await openStoreOf(dataDir);
    return { store, wakeups, log: createRunLog(wakeups), logger: pino({ level: "error" }), publicUrl: "" };
  };
  let context = await open();
  onTestFinished(() => context.store.close());
  const { user, schedule } = await context.store.transact(async (tx) => {
    const user = await ensureFirstAdmin(tx);
    const provider = await createProvider(tx, { name: "Unused", kind: "anthropic" }, {});
    const profile = await createProfile(
      tx,
      ProfileInput.parse({ name: "Default", providerId: provider.id, model: "unused" }),
    );
    const project = await createProject(tx, ProjectInput.parse({ name: "Widgets" }));
    const input = {
      name: "Nightly",
      task: "Tidy up",
      profileId: profile.id,
      cron: "30 2 * * *",
      timeZone: "Europe/Rome",
    };
    return {
      user,
      schedule: await createSchedule(tx, user, project.id, ScheduleInput.parse(input), new Date(created)),
    };
  });
  const runs = async () => (await listRuns(context.store, user, { limit: 50 })).items;
  return {
    user,
    schedule,
    runs,
    store: () => context.store,
    look: (time: string | number) => fireDue(context, new Date(time), new AbortController().signal),
    history: async () => (await listFirings(context.store, schedule.id, { limit: 50 })).items.reverse(),
    async restart() {
      await context.store.close();
      context = await open();
    },
    async endRuns() {
      for (const { id } of (await runs()).filter(({ endedAt }) => !endedAt)) {
        await context.store.transact((tx) =>
          changeRun(context.log, tx, id, (state) => cancel(state, personOf(user))),
        );
      }
    },
  };
}

it.each([
  ["2027-03-28", ["2027-03-28T01:00:00.000Z", "2027-03-29T00:30:00.000Z"]],
  ["2027-10-31", ["2027-10-31T00:30:00.000Z", "2027-11-01T01:30:00.000Z"]],
])("fires 02:30 in Rome once on %s, restarting every quarter of an hour", async (day, dueTimes) => {
  const start = Date.parse(day) - 2 * 3_600_000;
  const { look, restart, endRuns, history, runs } = await nightlySince(new Date(start).toISOString());

  for (let quarter = 0; quarter <= 24; quarter++) {
    await look(start + quarter * 900_000);
    await endRuns();
    await restart();
  }
  await look(`${day}T22:00Z`);
  expect(await runs()).toHaveLength(1);

  await look(dueTimes[1] ?? "");
  expect(await history()).toMatchObject(
    dueTimes.map((dueAt) => ({ slot: dueAt, outcome: "started", catchUp: false })),
  );
});

it("does not fire the second 02:30 for a schedule that is resumed between the two", async () => {
  const { look, endRuns, runs, store, schedule } = await nightlySince("2027-10-30T12:00Z");
  await look("2027-10-31T00:30Z");
  await endRuns();
  await store().transact((tx) => pauseSchedule(tx, schedule.id));
  await store().transact((tx) => resumeSchedule(tx, schedule.id, new Date("2027-10-31T01:10Z")));

  expect(await look("2027-10-31T01:30Z")).toBe("2027-11-01T01:30:00.000Z");
  expect(await runs()).toHaveLength(1);
});

it("catches up once after three days down", async () => {
  const { look, endRuns, history } = await nightlySince("2027-06-01T12:00Z");
  expect(await look("2027-06-04T12:00Z")).toBe("2027-06-05T00:30:00.000Z");
  await endRuns();
  await look("2027-06-04T12:01Z");
  expect(await history()).toMatchObject([{ outcome: "started", catchUp: true }]);
});

it("fires once when two look at the same time, and when the clock is set back", async () => {
  const { look, endRuns, history, runs, store, schedule } = await nightlySince("2027-06-01T12:00Z");
  await Promise.all([look("2027-06-02T00:30Z"), look("2027-06-02T00:30Z")]);
  await endRuns();
  await store().transact((tx) => pauseSchedule(tx, schedule.id));
  await store().transact((tx) => resumeSchedule(tx, schedule.id, new Date("2027-06-02T00:20Z")));

  expect(await look("2027-06-02T00:30Z")).toBe("2027-06-03T00:30:00.000Z");
  expect([(await history()).length, (await runs()).length]).toEqual([1, 1]);
});

it("skips a due time while its last run is active", async () => {
  const { look, endRuns, history } = await nightlySince("2027-06-01T12:00Z");
  await look("2027-06-02T00:30Z");
  await look("2027-06-03T00:30Z");
  await endRuns();
  await look("2027-06-04T00:30Z");
  expect((await history()).map(({ outcome }) => outcome)).toEqual([
    "started",
    "skipped_run_active",
    "started",
  ]);
});

it("follows a change of time, and keeps its due time through any other change", async () => {
  const { store, schedule, user } = await nightlySince("2027-06-01T12:00Z");
  const change = (fields: object) =>
    store().transact(async (tx) =>
      updateSchedule(
        tx,
        user,
        await lockSchedule(tx, schedule.id),
        { ...schedule.settings, ...fields },
        new Date("2027-06-02T00:30:01Z"),
      ),
    );
  expect((await change({ task: "Sweep" })).dueAt).toBe("2027-06-02T00:30:00.000Z");
  expect((await change({ timeZone: "UTC" })).dueAt).toBe("2027-06-02T02:30:00.000Z");
});

it("pauses after three firings that cannot start, and makes none up when resumed", async () => {
  const { look, history, store, schedule } = await nightlySince("2027-06-01T12:00Z");
  await store().transact((tx) => discardSetting(tx, "profile", schedule.settings.profileId));
  for (const day of [2, 3, 4, 5]) await look(`2027-06-0${day}T00:30Z`);

  expect(await history()).toMatchObject(
    Array(3).fill({ outcome: "failed", reason: expect.stringContaining("another profile") }),
  );
  expect(await readSchedule(store(), schedule.id)).toMatchObject({
    dueAt: null,
    state: { pausedBy: "failures" },
  });
  expect(
    await store().transact((tx) => resumeSchedule(tx, schedule.id, new Date("2027-06-09T12:00Z"))),
  ).toMatchObject({
    dueAt: "2027-06-10T00:30:00.000Z",
    state: { failuresInARow: 0 },
  });
});
