import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "agents.needs_command":
    "A custom agent needs a command: the program that speaks the Agent Client Protocol.",
  "agents.relative_command":
    'The command "{command}" depends on the folder that it is run from. Give its full path, or a name on PATH.',
  "agents.kind_fixed":
    "An agent's kind cannot change, because its runs hold conversations that only it can read. Add a new agent.",
  "agents.wrong_provider":
    '{agent} cannot speak to "{provider}", whose kind is {kind}. Choose another agent, or a provider of one of these kinds: {kinds}.',
  "agents.no_program":
    'The server has no program "{command}" that it may run. Install it, or give its full path, with any arguments apart from it.',
  "agents.needs_node":
    "{agent} needs Node {least} or newer, and the server runs on {version}. Put a newer node anywhere on the server's PATH.",
  "agents.no_npm":
    "Installing {agent} takes npm, which is not on the server's PATH. Install npm, and try again.",
  "agents.not_installed":
    "{agent} could not be installed. Check the server's free space and that npm reaches its registry, and try again.\n{detail}",
  "agents.install_too_slow":
    "Installing {agent} was stopped after {minutes} minutes. Check that npm reaches its registry from the server, and try again.",
  "agents.no_sandbox": "{agent} runs only in a sandbox, and this server has none. {reason}",
});
