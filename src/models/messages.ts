import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "model.bad_base_url":
    "The provider needs a base URL such as http://localhost:11434/v1, with no password or query in it.",
  "model.no_key": "The provider has no API key. Add one in its settings.",
  "model.malformed_key": "The provider's API key holds a character that no key has. Paste it again.",
  "model.not_asked": "The model could not be asked: {cause}",

  "model.unreachable":
    "Could not connect to {url}: {cause} Check the base URL, that the server is running, and HTTPS_PROXY if you need a proxy.",
  "model.untrusted_certificate":
    "Could not connect to {url}: {cause} If a private authority signed its certificate, start Ridealong with NODE_EXTRA_CA_CERTS set to that authority's PEM file.",
  "model.tls_failed":
    "Could not connect to {url}: {cause} If the server speaks plain HTTP, use http:// in the base URL.",
  "model.connection_broke": "The connection to the model broke: {cause}",
  "model.stalled": "The model sent nothing for {#seconds} s.",
  "model.reply_unreadable": "The model's reply was unfinished or could not be read.",
  "model.reply_unfinished": "The model's reply ended before it was finished.",
  "model.reply_broken_off": "The provider broke off its reply: {cause}",
  "model.busy": "The provider answered {status}: {cause}",
  "model.retries_used_up":
    "{failure} Another try would take the wait past {minutes} minutes. Continue when the provider is back.",
  "model.quota_used_up":
    "The provider's quota or spending limit is used up: {cause} Raise the limit or add credit, then continue.",
  "model.request_overflowed": "The request does not fit the model's context window: {cause}",
  "model.reply_overflowed": "The reply ran into the end of the model's context window.",
  "model.conversation_dropped":
    "The server read only {#counted} tokens of a conversation of at least {#least}, and dropped the rest without saying so. Give it a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH=64000 or more), set the profile's context size to the same, then continue.",
  "model.against_policy":
    "The provider refused this conversation under its usage policy: {cause} Reword the task, or choose another model.",
  "model.refused": "The provider answered {status}: {cause} {fix}",
  "model.cause.web_page": "a web page.",
  "model.cause.none": "no reason given.",

  "model.fix.key": "Check the API key in the provider's settings.",
  "model.fix.key_rights":
    "Check the API key in the provider's settings. It must be allowed to use this model.",
  "model.fix.workspace":
    "In the provider's settings, give the header anthropic-workspace-id the id of a workspace that this key may use.",
  "model.fix.vllm": "Start vLLM with --enable-auto-tool-choice and the --tool-call-parser for this model.",
  "model.fix.llama_server": "Start llama-server with --jinja.",
  "model.fix.tools": "Choose a model that can call tools.",
  "model.fix.context_size": "Lower the profile's context size, or have the limit raised.",
  "model.fix.profile":
    "Check the profile's model, reasoning effort and output size against what the provider offers.",
  "model.fix.model_id": "Check the model id in the profile.",
  "model.fix.base_url": "Check the provider's kind and base URL.",
  "model.fix.base_url_version":
    "Check the provider's kind and base URL, which usually ends in /v1: try {url}/v1.",

  "model.relay.wrong_token":
    "The agent asked the model without this run's token. It must send RIDEALONG_MODEL_TOKEN as its API key.",
  "model.relay.route":
    "The agent sent {route}, which Ridealong does not pass on to this kind of provider. Choose a provider that the agent can speak to.",
  "model.relay.other_model":
    'The agent asked for the model "{asked}", but this run may use only {model}. Set the agent to use the profile\'s model.',
  "model.relay.not_allowed":
    "The agent's request to the model holds something that Ridealong does not pass on ({part}). Switch that off in the agent.",
  "model.relay.unreadable":
    "The agent's request to the model is not a JSON object within the limits. Check the agent's command and version.",
  "model.relay.too_large":
    "The agent's request to the model is over {megabytes} MB. Continue the run, which starts a new conversation.",
  "model.relay.too_many":
    "The agent has more than {limit} requests to the model open at once. Have it use fewer subagents.",
  "model.relay.stopped": "Ridealong stopped this request to the model.",

  "model.no_list": "{url} gave no list of models. Check the base URL, or type the model's id.",
  "model.no_list_in_time":
    "{url} gave no list of models in time. Check the base URL, or type the model's id.",
  "model.test.overflowed": "{failure} Lower the output size, or give the model a larger context.",
  "model.test.second_turn":
    "The model called the tool, but the request that held its result failed. {failure}",
  "model.test.cut": "The model ran out of output before it called a tool. Raise the output size.",
  "model.test.no_tool_call":
    "The model answered but did not call a tool. Choose a model that can, and turn on tool calling if you run the server.",
});
