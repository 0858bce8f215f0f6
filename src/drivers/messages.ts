import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "agent.prompt_too_large":
    "The task and its instructions alone do not fit in the model's context. Shorten them, or choose a model with a larger context.",
  "agent.no_room":
    "The task, its instructions and the tools take about {#prompt} of the {#context} tokens in the model's context, which leaves no room to work. Shorten them, or choose a model with a larger context.",
  "agent.idle":
    "The model gave {replies} empty or cut-off replies in a row. Check that it can call tools, or raise the profile's output size.",
  "agent.looping":
    "The agent was stuck in a loop: it repeated a call {times} times with the same result. Continue the run with a hint.",
  "agent.refused": "The model refused to go on. Reword the task, or try another model.",
  "call.not_found": "This run has no such call. Take `call` from one of its events.",
  "call.unknown_tool": "There is no tool named {tool}.",
  "call.tool_down": "{tool} is not available now, because its connector is down or no longer has it.",
  "call.outcome_unknown":
    "Outcome unknown: the server stopped while this call was under way, and it was not sent again.",
  "call.skipped": "Not run, because an earlier call in this reply paused or ended the turn.",
  "call.cut_off": "Not run: the reply was cut off before its calls were complete, and nothing was written.",
  "call.malformed": "Not run: the reply held a malformed call.",
  "call.not_json":
    "Not run: the arguments are not valid JSON and may have been cut off. Nothing was written.",
  "call.over_limit": "Not run, and nothing was written. {excess}",
  "call.not_an_object": "Not run: the arguments must be a JSON object.",
  "call.bad_arguments": "Not run: bad arguments for {tool}. {faults}",
  "call.blocked": "The Guard blocked the write to {paths}.",
  "call.no_repository": "No repository is open.",
  "call.repository_open": "A repository is already open, and a run works on one.",
  "call.around_workspace":
    "Repositories are changed only through a workspace, where the Guard checks each write.",
  "call.history_withheld":
    "The history of {path} is not shown, because it may hold what this project's rules hide from the agent.",
  "call.no_past_file": "There is no file {path} in commit {commit}.",
  "call.no_such_check": "There is no check named {name}.",
  "call.connector_error": "{text}",
  "write.drops_unread":
    "Nothing was written: this would drop {count} of the {total} lines of {path} without their having been read (lines {lines}).",
  "write.drops_most":
    "Nothing was written: this would drop {count} of the {total} lines of {path}, and leave it with {left}.",
  "write.replaces_deleted":
    "Nothing was written: {path} was deleted in this run, and this would put it back without {count} of its {total} lines.",
  "write.copied":
    'Nothing was written to {path}: "{text}" holds what Ridealong added when it showed the text.',
  "write.seems_copied":
    'Nothing was written to {path}: "{text}" looks like what Ridealong adds when it shows a text.',
});
