import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "run.ended": "This run has ended. Use Continue to take it further.",
  "run.publishing":
    "The agent has finished and its work is being published. Use Continue once the run has ended.",
  "run.not_held": "This run is not awaiting approval. To approve its plan, use plan/approve.",
  "run.already_paused": "{name} has already paused this run. Resume it to let the agent go on.",
  "run.not_paused": "This run is not paused, so there is nothing to resume.",
  "run.not_waiting": "This run is not waiting for anyone, so there is nothing to extend.",
  "run.no_offered_edits": "This run has no architecture edits that wait for a person.",
  "run.offered_edits_stale":
    "The architecture model has changed, and these edits no longer fit it. Make them by hand. {why}",
  "gate.shut": "Nothing may change until the plan is approved.",
  "command.no_shell": "Commands cannot be run: this project's shell is off, or the server has no sandbox.",
  "command.cut_off":
    "The command was cut off when the server stopped. None of its changes were kept, and it was not run again.",
  "write.in_the_way": "{path} has to stay, and is in the way of this file.",
  "plan.old_revision": "Revision {revision} is not the current plan. Review revision {current} instead.",
  "plan.already_approved": "{name} already approved this plan. To change course, steer the agent.",
  "plan.not_waiting": "No plan is waiting for review. Wait for the agent to propose one.",
  "plan.all_removed":
    "Every step of this plan was removed in an earlier review. List the steps to restore, or request changes.",
  "plan.unknown_step_id":
    "No step of this plan has the id {id}, or it is given twice. Leave the id out for a new step.",
  "plan.not_in_force": "There is no plan in force to update.",
  "plan.no_such_step": "There is no step {step}. The plan has steps 1 to {last}.",
  "question.not_found": "This run has no question with that id. Use the id in the run's `question`.",
  "question.already_answered": "{name} already answered this question. To add something, steer the agent.",
  "question.too_late": "The time to answer has passed and the agent went on. Steer it instead.",
  "question.too_many": "A run may ask {limit} questions, and this one has.",
  "held.not_found": "This run has no held write with that id. Use the id in the run's `heldWrite`.",
  "held.already_allowed": "This write was already allowed. To change course, steer the agent.",
  "held.already_refused": "This write was already refused. To change course, steer the agent.",
  "held.already_unanswered": "This write went unanswered and was refused. To change course, steer the agent.",
  "permit.refused": "The write to {paths} needed leave beyond the approved plan, and a person refused it.",
  "permit.unanswered": "The write to {paths} needed leave beyond the approved plan, and nobody answered.",
  "comment.not_found": "This run has no comment with that id. Take one from the run's comments.",
  "comment.on_attempt":
    "A blocked or held write takes no comments, because it never reached the file. Steer the agent instead.",
  "comment.no_line_after":
    "There is no line {line} in {path} after that write: it has {lines} lines of text. Check the line and the side.",
  "comment.no_line_before":
    "There is no line {line} in {path} before that write: it has {lines} lines of text. Check the line and the side.",
  "comment.bad_range": "A comment covers 1 to {limit} lines, from `line` down to `endLine`. Check the two.",
  "comment.not_a_note": "Only a follow-up note can be discarded. To take back a comment, steer the agent.",
  "comment.already_resolved": "This comment is already resolved.",
  "comment.gone":
    "This comment's write was abandoned, or a later run took the comment over. Write a new one.",
  "comment.still_open": "This comment is still open.",
  "comment.never_sent": "The agent was sent no comment {id}.",
  "comment.no_later_write": "The reply names a write that was not made after the comment was read.",
  "comment.no_file_named": "Say which file the lines are in, with `writeId` or `path`.",
  "comment.no_such_file":
    "This run has no file {path}, or the Guard hides it. Give its whole path from the repository's root.",
  "comment.no_line": "There is no line {line} in {path}: it has {lines} lines of text. Check the line.",
  "suggestion.text": "The suggestion",
  "suggestion.as_question": "A suggestion is a change, not a question. Leave out `kind` or `suggestion`.",
  "suggestion.on_removed":
    "These lines were removed, so a suggestion has nothing to replace. Ask for the change in words.",
  "suggestion.on_masked":
    "Part of these lines is masked as a secret, and a suggestion would overwrite it. Ask for the change in words.",
  "suggestion.unchanged": "The suggestion is the same as the lines that it replaces. Change something first.",
  "suggestion.lines_changed": "Its lines have changed since it was written.",
  "suggestion.blocked": "The Guard blocked it: {rules}.",
  "continue.profile_deleted": 'This run\'s profile, "{name}", was deleted. Continue it with another profile.',
  "continue.not_ended": "This run has not ended, so it cannot be continued. Steer it, or wait for it to end.",
  "continue.nothing":
    "There is nothing to continue with. Give instructions, or keep a comment for follow-up first.",
  "continue.no_branch":
    "This run has no branch to update. Publish it first, or continue it, which starts from the latest base.",
  "continue.note_gone":
    "A note that this rewords has since been sent, resolved or discarded. Look at the notes again.",
  "rewind.no_step":
    "That write was carried over, suggested or only held, so no step of this run made it. Choose another write.",
  "rewind.built_on":
    "Run {runId} has built on this one since, and its work would stay. Rewind that run, or continue it.",
  "rewind.profile_deleted":
    'This run cannot be rewound, because its profile, "{name}", was deleted. Use Continue, choose another profile there, and say what to undo.',
  "fixer.not_applied": "It would still change {paths}.",
  "version.not_named": "Name the file with writeId, or with path if the run has not changed it.",
  "version.no_such_file": "There is no file {path} here, or it is hidden. Check the path.",
  "version.only_attempted": "That write never reached its file. Name one that did.",
  "version.unknown_content":
    "No write of this run replaced a content with that hash, and you have not seen one. Take a hash from the run's changes.",
  "version.not_an_image": "That side of the diff is not a picture. Read the diff instead.",
});
