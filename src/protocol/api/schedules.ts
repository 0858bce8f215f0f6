import { z } from "zod";
import { Person } from "../accounts.ts";
import { Coded } from "../coded.ts";
import { Name, requiredText } from "../text.ts";
import { StartRun } from "./commands.ts";
import { Run } from "./run.ts";

export const FAILURES_BEFORE_PAUSE = 3;

export const Timing = z.object({ cron: requiredText(200), timeZone: requiredText(100) });
export type Timing = z.infer<typeof Timing>;

export const Language = z.enum(["en", "it"]);
export type Language = z.infer<typeof Language>;

export const InLanguage = z.object({ language: Language.default("en") });

export const SchedulePreview = z.object({
  /** The cron expression in words. */
  description: z.string(),
  /** `text` is the time as it reads in the schedule's time zone. */
  nextTimes: z.array(z.object({ at: z.string(), text: z.string() })),
});
export type SchedulePreview = z.infer<typeof SchedulePreview>;

export const ScheduleInput = StartRun.omit({ projectId: true }).extend({
  name: Name,
  ...Timing.shape,
  /** What happens at a due time while the schedule's last pull request is open. */
  whileOpen: z.enum(["skip", "continue"]).default("skip"),
});
export type ScheduleInput = z.infer<typeof ScheduleInput>;

/** `text` says it in English. */
export const ScheduleWarning = z.object({
  code: z.enum(["plan_review", "start_gate", "profile_deleted", "connector_deleted", "connector_withdrawn"]),
  text: z.string(),
});
export type ScheduleWarning = z.infer<typeof ScheduleWarning>;

/** What became of one due time, or of one press of Run now. */
export const Firing = z.object({
  at: z.string(),
  /** The time that it was due. Run now has none. */
  slot: z.string().optional(),
  /** It stands for every due time that was missed while no server ran. */
  catchUp: z.boolean(),
  outcome: z.enum([
    "started",
    "continued",
    "skipped_run_active",
    "skipped_pull_request_open",
    "skipped_budget_spent",
    "failed",
  ]),
  /** Why no run started, in English. */
  reason: z.string().optional(),
  ...Coded.shape,
  /** The run that it started, as it is now. */
  run: Run.optional(),
});
export type Firing = z.infer<typeof Firing>;

export const Schedule = ScheduleInput.extend({
  id: z.string(),
  projectId: z.string(),
  createdAt: z.string(),
  /** Its runs start in this person's name. */
  savedBy: Person,
  /** A paused schedule has no next times. */
  pausedBy: z.enum(["person", "failures"]).optional(),
  failuresInARow: z.int(),
  ...SchedulePreview.shape,
  warnings: z.array(ScheduleWarning),
  lastFiring: Firing.optional(),
});
export type Schedule = z.infer<typeof Schedule>;
