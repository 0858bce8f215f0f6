import { catalogue } from "../../protocol/message.ts";

export const say = catalogue({
  "acp.needs_shell":
    "{agent} runs commands of its own, and this project's shell is off. An admin can turn it on under Checks, or use a profile with the built-in agent.",
  "acp.exited":
    "The agent's program ended in the middle of its work. Check its command, and what it printed.\n{output}",
  "acp.nonsense":
    "The agent's program printed something that is not the Agent Client Protocol. Check its command and arguments under Agents.",
  "acp.other_version":
    "The agent speaks version {theirs} of the Agent Client Protocol, and Ridealong {ours}.",
  "acp.error": "The agent reported an error: {reason}",
  "acp.silent":
    "The agent did nothing for {seconds} seconds, and was stopped. Continue the run, or give the profile more time for a silent reply.",
  "acp.no_answer":
    "The agent did not finish a turn within {seconds} seconds. Check its command, and the model.",
  "acp.no_place":
    "This server already runs as many outside agents as it may ({limit}). Test again when a run waits or ends, or raise RIDEALONG_MAX_AGENTS.",
  "acp.asked_no_model":
    "The agent ended its turn without asking the model. Check that it uses RIDEALONG_MODEL_URL, and needs no login.\n{said}",
  "acp.cut_reply":
    "The model's last reply was cut off, and the agent stopped there. Raise the profile's output size, or continue the run.",
  "acp.own_limit": "The agent stopped at a limit of its own ({reason}). Continue the run to let it go on.",
  "acp.gave_up": "The agent cancelled its own turn. Continue the run to let it go on.",
  "acp.no_plan":
    "The agent never proposed a plan, so it could change nothing. Check that it can use Ridealong's tools, or try another model.",
  "acp.flood": "The agent made more than {#calls} calls in one step, and was stopped.",
  "acp.read_only": "Nothing can be changed until the plan is approved.",
  "acp.call_failed": "The agent's own tool failed. {text}",
  "acp.after_wait": "It was made after the agent had asked for a person.",
  "acp.overtaken": "A check changed the same file meanwhile.",
  "acp.unasked":
    "The agent's last changes needed permission for {paths}. The run ended before anyone could be asked, so none of them was kept.",
});
