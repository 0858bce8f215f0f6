import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  // A schedule's warnings, under the codes that the API gives them.
  profile_deleted: "The schedule's profile was deleted, so no run can start. Give it another profile.",
  connector_deleted:
    "One of the schedule's connectors was deleted, so no run can start. Choose its connectors again.",
  connector_withdrawn:
    "One of the schedule's connectors is no longer open to this project, so no run can start. Choose its connectors again, or ask an admin.",
  plan_review:
    "The profile reviews the plan first, so each run waits for a person, and fails if nobody comes within the wait limit.",
  start_gate:
    "The profile holds every run for approval, so due times are skipped until a person starts or stops the held run.",

  "schedule.run_active": "Run {runId} has not ended. Wait for it, or stop it.",
  "schedule.pull_request_open": "{url} is still open. Merge or close it, or set the schedule to continue it.",
  "schedule.forge_failed": "The forge did not say whether {url} is still open. {why}",
  "schedule.forge_timed_out":
    "The forge did not say whether {url} is still open. It did not answer in time. Check that this server can reach it.",
  "schedule.saver_left":
    "{name}, who saved the schedule, is no longer an editor of this project. Save it again to run it in your name.",
  "schedule.run_failed": "Its last run failed.",
  "schedule.unexpected_error": "Ridealong met an unexpected error. The server's log has the details.",

  "schedule.bad_time_zone":
    "{timeZone} is not an IANA time zone. Give a region and city, such as Europe/Rome, or UTC.",
  "schedule.bad_cron":
    'The cron expression {cron} cannot be used: {why}. Give five fields: minute, hour, day of the month, month and day of the week, such as "30 2 * * 1-5" for 02:30 on weekdays.',
  "cron.never_due": "it names no date that will come",
  "cron.no_words": "it uses a form that cannot be put into words",
  "cron.one_field": "it has 1 field",
  "cron.fields": "it has {fields} fields",
});
