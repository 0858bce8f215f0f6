import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "delivery.fetching": "Fetching the repository: {percent}%",
  "source.no_forge":
    "This project has no repository on a forge, so it has no issues or pull requests. Link one and name its forge in the project's settings.",
  "source.issue_closed": "Issue #{number} is closed. Reopen it, or check the number.",
  "source.issue_confidential":
    "Issue #{number} is confidential, and a pull request in this repository is not. Start a run with a task that says only what anyone may read.",
  "source.fork":
    "Pull request #{number} comes from a fork, whose branch is not in this repository. Push that branch here, and start from it.",
  "source.pull_request_ended": "Pull request #{number} is merged or closed. Start from a branch instead.",
  "source.other_branch":
    "A run on pull request #{number} starts from its branch, {branch}. Leave the other branch out.",
  "delivery.no_changes": "This run changed no file, so there is nothing to publish.",
  "delivery.already_published": "This run's work is already published. Continue the run to add to it.",
  "delivery.unlinked": "The project's repository was unlinked. Link it again, or download the patch.",
  "delivery.branch_busy": "The branch kept changing while the work was being pushed. Try again.",
  "delivery.names_taken":
    "The branch {branch} and its numbered variants all exist. Delete one and try again.",
  "delivery.clash": "These paths clash with {branch}: {paths}. Download the patch and apply it by hand.",
  "delivery.markers_left":
    "Nothing was pushed, because conflict markers are left in {paths}. Continue the run to resolve them.",
  "delivery.merge_stale":
    "{branch} has changed, and this merge no longer fits it. Update the branch again, which keeps this run's work.",
  "delivery.nothing_to_update": "The branch is no longer in use, so the merge was not pushed.",
  "delivery.not_checked": "{branch} could not be checked for conflicts. {why}",
  "delivery.already_on_base": "The base branch already holds these changes, so nothing was pushed.",
  "delivery.no_pull_request": "Pushed, but no pull request could be opened. {why}",
  "delivery.pushed_aside": "Pushed to {branch}. Merge that branch into the open pull request, {url}.",
  "delivery.not_opened_as_draft": "The work is not ready, but the forge did not take it as a draft.",
  "delivery.not_made_draft": "The work is not ready, but the pull request could not be made a draft. {why}",
  "delivery.not_made_ready": "The work is ready, but the pull request is still a draft. {why}",
  "delivery.no_draft": "This run has no open draft pull request, so there is nothing to mark ready.",
  "delivery.no_forge":
    "The project's repository is no longer on a forge. Link it again, or mark the pull request ready on the forge.",
  "delivery.still_working":
    "Run {runId} is still working on this pull request. Wait for it to end, or stop it.",
});

/** The English of the notices. They need no translation, since the page words each from its code and fields. */
export const sayToOperator = catalogue({
  branch_gone: "The branch {branch} is gone, so the work goes to a new branch from {otherBranch}.",
  pull_request_merged:
    "The pull request for {branch} was merged, so the work goes to a new branch from {otherBranch}.",
  pull_request_closed:
    "The pull request for {branch} was closed, so the work goes to a new branch from {otherBranch}.",
  branch_not_ours: "No run made the branch {branch}, so the work goes on top of it, to {otherBranch}.",
  branch_checked_out: "The branch {branch} is checked out, so the work goes on top of it, to {otherBranch}.",
  branch_conflict: "Newer commits on {branch} conflict with this work, so it goes to {otherBranch}.",
  base_conflict: "This work conflicts with {branch}. Check it on {otherBranch} before merging.",
  up_to_date: "{otherBranch} already holds all of {branch}.",
  base_rewritten:
    "{branch} was rewritten. The merge leaves out what was removed from it, but those commits stay in the history of {otherBranch}, so squash it when you merge it.",
  merge_by_hand:
    "{branch} was not merged into {otherBranch}: the agent may not resolve a conflict in a protected, hidden or binary file. Merge it by hand.",
});
