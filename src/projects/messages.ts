import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "project.local_admin_only":
    "Only an admin may link a repository by local path or ssh, which use the server's own files and keys. Give its https address, or ask an admin.",
  "project.setup_admin_only":
    "This project's set-up runs the base branch's code with the server's network, so only an admin may choose another repository or base branch. Ask one.",
  "project.forge_unknown":
    "The repository's address does not say which forge it is. Choose the forge, or plain git, in the project's settings.",
  "project.no_repository": "This project has no repository. Link one in its settings.",
  "profile.price_unknown":
    "A cost limit cannot be kept, because the price of {model} is unknown. Give its prices, or leave the cost limit out.",
  "provider.kind_fixed":
    "A provider's kind cannot change, because its runs hold reasoning that only it can read. Add a new provider.",
  "provider.needs_base_url":
    "An OpenAI-compatible provider needs a baseUrl, such as http://localhost:11434/v1.",
  "provider.header_reserved": "Ridealong sets the header {name} itself. Leave it out.",
  "provider.header_twice": "The header {name} is there twice, in different capitals. Remove one.",
  "provider.no_environment_key": "The server's environment holds no key for {kind}. Give one as apiKey.",
});
