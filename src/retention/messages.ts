import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "deletion.continuation":
    "This run is a continuation, and goes only with the run that began its work. Delete run {threadId} to delete them all.",
  "deletion.still_live": "Run {runId} is still working or publishing. Stop it, or let it end.",
  "deletion.runs_need_it": "Runs that have not ended need this: {names}. Stop them or let them end first.",
  "deletion.profiles_need_it": "Profiles still use this: {names}. Change them or delete them first.",
  "deletion.latest_of_schedule":
    "This is a schedule's latest run, which it asks after before it fires. Wait for its next run, or delete the schedule first.",
});
