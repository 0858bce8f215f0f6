import { Run } from "../../protocol/api/run.ts";
import {
  Firing,
  InLanguage,
  type Language,
  Schedule,
  ScheduleInput,
  SchedulePreview,
  Timing,
} from "../../protocol/api/schedules.ts";
import { getRun } from "../../runs/listing.ts";
import { runNow } from "../../schedules/fire.ts";
import { listFirings } from "../../schedules/history.ts";
import { standingOf } from "../../schedules/last-run.ts";
import { lockSchedule, readSchedule, type StoredSchedule, schedulesOf } from "../../schedules/rows.ts";
import {
  createSchedule,
  deleteSchedule,
  pauseSchedule,
  resumeSchedule,
  updateSchedule,
} from "../../schedules/schedules.ts";
import { SCHEDULES_TOPIC } from "../../schedules/service.ts";
import { preview } from "../../schedules/timing.ts";
import { showSchedule } from "../../schedules/view.ts";
import type { Tx } from "../../store/store.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { type Call, listOf, Paging, type ReadSubject, route } from "../route.ts";
import { row } from "../versions.ts";

const showsSchedule = { query: InLanguage, reply: Schedule };

function change(
  { command, wakeups, query }: Pick<Call<string, { language: Language }>, "command" | "wakeups" | "query">,
  act: (tx: Tx) => Promise<StoredSchedule>,
): Promise<Schedule> {
  return command(async (tx) => {
    tx.afterCommit(() => wakeups.publish(SCHEDULES_TOPIC, { kind: "changed" }));
    return showSchedule(tx, await act(tx), query.language);
  });
}

const subject: ReadSubject<"/:id"> = async (reader, { id }) => (await readSchedule(reader, id)).settings;

const versioned = row("schedules");

export const scheduleRoutes = [
  route(
    "GET /projects/:id/schedules",
    { summary: "List a project's schedules", access: "viewer", query: InLanguage, reply: listOf(Schedule) },
    async ({ store, params, query }) => {
      const schedules = await schedulesOf(store, params.id);
      return { items: await Promise.all(schedules.map((each) => showSchedule(store, each, query.language))) };
    },
  ),

  route(
    "POST /projects/:id/schedules",
    {
      summary: "Add a schedule",
      access: "editor",
      audit: "schedule.created",
      body: ScheduleInput,
      ...showsSchedule,
      status: 201,
    },
    (call) => change(call, (tx) => createSchedule(tx, call.user, call.params.id, call.body, new Date())),
  ),

  route(
    "GET /schedules/:id",
    { summary: "Read a schedule", access: "viewer", versioned, ...showsSchedule },
    async ({ store, params, query }) =>
      showSchedule(store, await readSchedule(store, params.id), query.language),
  ),

  route(
    "PATCH /schedules/:id",
    {
      summary: "Change a schedule; its runs then start in your name",
      access: "editor",
      versioned,
      audit: "schedule.changed",
      subject,
      body: MergePatch,
      ...showsSchedule,
    },
    (call) =>
      change(call, async (tx) => {
        const before = await lockSchedule(tx, call.params.id);
        return updateSchedule(
          tx,
          call.user,
          before,
          patched(ScheduleInput, before.settings, call.body),
          new Date(),
        );
      }),
  ),

  route(
    "DELETE /schedules/:id",
    { summary: "Delete a schedule; its runs stay", access: "editor", audit: "schedule.deleted", subject },
    ({ command, params }) => command((tx) => deleteSchedule(tx, params.id)),
  ),

  route(
    "POST /schedules/:id/pause",
    { summary: "Pause a schedule", access: "editor", audit: "schedule.paused", ...showsSchedule },
    (call) => change(call, (tx) => pauseSchedule(tx, call.params.id)),
  ),

  route(
    "POST /schedules/:id/resume",
    {
      summary: "Resume a schedule from its next due time",
      access: "editor",
      audit: "schedule.resumed",
      ...showsSchedule,
    },
    (call) => change(call, (tx) => resumeSchedule(tx, call.params.id, new Date())),
  ),

  route(
    "POST /schedules/:id/run",
    { summary: "Start a schedule's run now, in your name", access: "editor", reply: Run, status: 201 },
    async (call) => {
      const { store, log, command, user, params, signal } = call;
      const standing = await standingOf(call, await readSchedule(store, params.id), signal);
      return command(async (tx) => getRun(tx, await runNow(log, tx, user, params.id, standing)));
    },
  ),

  route(
    "GET /schedules/:id/history",
    {
      summary: "List what became of a schedule's due times, the newest first",
      access: "viewer",
      query: Paging,
      reply: listOf(Firing),
    },
    async ({ store, params, query }) => listFirings(store, (await readSchedule(store, params.id)).id, query),
  ),

  route(
    "POST /schedule-previews",
    {
      summary: "Put a cron expression into words, with its next times",
      access: "signed_in",
      body: Timing.extend(InLanguage.shape),
      reply: SchedulePreview,
    },
    ({ body }) => preview(body, body.language, new Date()),
  ),
];
