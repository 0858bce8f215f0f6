import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "connector.needs_url_or_command":
    "A connector needs either a url (Streamable HTTP) or a command (stdio). Give exactly one.",
  "connector.args_without_command":
    "args and env belong to a command. Remove them from a connector that has a url.",
  "connector.token_with_command":
    "A command is not given the token. Put it in env, under the name that the program reads.",
  "connector.all_and_some_projects":
    "A connector is for all projects or for those listed. Set allProjects to false, or clear projectIds.",
  "connector.unknown_mask":
    "{mask} is a mask, and this connector holds no value for it. Type the real value in its place.",
  "connector.bad_git_url": "The git URL must be the forge's address, such as https://git.example.com.",
  "connector.bad_repository":
    "Give the repository as owner/name, such as acme/widgets, with no host or address.",
  "connector.bad_repository_in_groups":
    "Give the repository as owner/name or group/subgroup/name, such as acme/widgets, with no host or address.",
  "connector.no_forge":
    'The connector "{name}" names no forge, so it opens no repository. An admin can name one in its settings.',
  "connector.mask_moved":
    "The masked values were given for another address, and are not sent to this one. Type the real values in their place.",
  "connector.withdrawn":
    "The connector {name} is no longer open to this project. Ask an admin to open it again.",
  "connector.tool_gone": "The connector's settings have changed, and it no longer offers {tool}.",
  "connector.deleted": "The connector was deleted, so the run goes on without it.",
  "connector.deleted_with_repository":
    "The repository cannot be reached, because its connector was deleted. It takes a new run with another forge connector.",

  "connector.not_connected": "Could not connect. {why}",
  "connector.tools_not_listed": "Could not list the tools. {why}",
  "connector.call_not_sent": "Not sent, because the connector is down. {why}",
  "connector.call_outcome_unknown":
    "The outcome is unknown: the call may have taken effect. Check before you make it again. {why}",

  "connector.timed_out": "The server did not answer within {#seconds} s.",
  "connector.timed_out_opening":
    "The server did not answer within {#seconds} s. Check that it works, or allow more seconds to connect.",
  "connector.connection_failed":
    "The connection failed ({cause}). Check the connector's settings, and that its server is running.",
  "connector.cause.reply_ended": "the reply ended before its answer",
  "connector.answered_error": "The server answered with an error: {cause}",
  "connector.not_mcp": "The server's reply is not MCP. {fix}",
  "connector.no_endpoint": "The server has no such endpoint or session (HTTP {status}). {fix}",
  "connector.fix.url": "Check that the url is that of a Streamable HTTP endpoint, which often ends in /mcp.",
  "connector.redirects":
    "The server redirects elsewhere (HTTP {status}), and a token does not follow. Set the url to the final address.",
  "connector.token_needed": "The server needs a token. An admin can add one in the connector's settings.",
  "connector.token_rejected":
    "The server rejected the token, which is wrong or has expired. An admin can replace it in the connector's settings.",
  "connector.token_lacks_scope":
    'The token lacks the scope "{scope}". An admin can grant it, or replace the token in the connector\'s settings.',
  "connector.token_not_allowed":
    "The server does not let the token do this. An admin can give the token the scope that it lacks.",
  "connector.busy": "The server is busy or not working (HTTP {status}). Try again later.",
  "connector.refused": "The server refused the request (HTTP {status}).",
  "connector.server_said": "{why} It said: {quote}",

  "connector.program_not_started":
    "{command} could not be started ({cause}). Give a program on the server's PATH or its full path, with its arguments in args.",
  "connector.program_exited": "The program ended (exit code {exitCode}). Check its command, args and env.",
  "connector.program_killed": "The program ended ({signal}). Check its command, args and env.",
  "connector.program_printed": "{why} It printed: {quote}",

  "connector.adapted": "Adapted so that every model accepts it: {changes}.",
  "connector.change.recursion": "a recursive part is left open",
  "connector.change.references": "its references are written out",
  "connector.change.alternatives": "its alternative sets of arguments are merged",
  "connector.change.field_names": "an object with unusual field names is described in words",
  "connector.change.renamed": "the argument {original} is offered as {name}",
  "connector.change.many_renamed": "{#count} arguments are offered under other names",

  "connector.dropped.no_name": "Dropped, because it has no name.",
  "connector.dropped.same_name": "Dropped, because an earlier tool has the same name.",
  "connector.dropped.schema_unreadable": "Dropped, because its input schema cannot be read.",
  "connector.dropped.schema_not_object": "Dropped, because its input schema is not an object.",
  "connector.dropped.arguments_not_object": "Dropped, because its arguments are not an object.",
  "connector.dropped.schema_too_large": "Dropped, because its input schema is too large or too deep.",
  "connector.dropped.reference_missing":
    "Dropped, because its input schema refers to {reference}, which it does not contain.",
  "connector.dropped.surplus":
    "Dropped, because a run is offered {limit} connector tools at most. Have the server list fewer.",
  "connector.dropped.surplus_with_others":
    "Dropped with {#others} more, because a run is offered {limit} connector tools at most. Have the server list fewer.",
  "connector.reply_too_large": "The server's reply was too large to read. {excess}",
  "connector.program_message_too_large":
    "The program was stopped, because one of its messages was too large. {excess}",
  "connector.list_too_large":
    "Their definitions are over the limit of {#megabytes} MB. Have the server list fewer.",
  "connector.result_malformed":
    "The server's answer does not follow MCP, so it was not read. Report this to its makers: {cause}",
  "connector.session_forgotten":
    "The server had forgotten the session, and did not carry the call out. Make it again: it will get a new session.",
  "connector.oauth_needed":
    "The server asks for an OAuth sign-in, which Ridealong cannot do. If it also takes API tokens, an admin can add one in the connector's settings. If not, use the service's own MCP program as the connector's command.",
  "connector.oauth_or_wrong_token":
    "The server rejected the token and asks for an OAuth sign-in, which Ridealong cannot do. If it also takes API tokens, this one is wrong or has expired, and an admin can replace it. If not, use the service's own MCP program as the connector's command.",
  "connector.unknown_authority":
    "The server's certificate is from an authority that Ridealong does not know. Name that authority's certificate file in NODE_EXTRA_CA_CERTS, and restart Ridealong.",
});
