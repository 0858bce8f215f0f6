import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "run.unexpected_error":
    "Ridealong met an unexpected error, and the work so far is kept. The server's log has the details.",
  "run.contents_expired":
    "This run's file contents and conversation expired on {date}, under the server's retention settings. What it published is in the repository; start a new run to take that further.",
  "run.no_such_write": "This run has no write with that id. Take one from the run's changes.",
  "run.no_such_output": "This run has no output with that id. Take one from a result that was cut.",
  "run.other_repository":
    "This run works on {url}, and the settings now name another repository. Change them back, or download the patch.",
  "run.carried_over": "This run's work was carried over into run {runId}. Go on from that one.",
  "run.still_busy": "This run is still working or publishing. Wait for it to finish.",
  "run.branch_busy": "Run {runId} is already working on this branch. Wait for it to end, or stop it.",
  "run.plan_unreviewed":
    "Nobody reviewed the plan before the wait limit. Run it again, or raise the wait limit in the profile.",
  "run.pause_expired":
    "The run was paused, and nobody resumed it before the wait limit. Continue it to take the work further.",
  "limit.minutes":
    "The run reached its time limit of {#minutes} min. Continue it, or raise the limit in the profile.",
  "limit.seconds":
    "The run reached its time limit of {#seconds} s. Continue it, or raise the limit in the profile.",
  "limit.steps":
    "The run reached its step limit of {#steps}. Continue it, or raise the limit in the profile.",
  "limit.cost": "The run reached its cost limit of {cost}. Continue it, or raise the limit in the profile.",
  "limit.tokens":
    "The run reached its token limit of {#tokens}. Continue it, or raise the limit in the profile.",
  "run.no_files": "This run has no repository open, so it has no files to read.",
  "run.commit_gone":
    "The repository no longer has commit {commit}, which this run's work rests on. The run's own changes can still be read.",
});
