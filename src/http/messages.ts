import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "access.admin_only": "Only an admin may do this. Ask one to do it for you.",
  "access.role_needed":
    "This needs the {needed} role in the project, and yours is {role}. Ask one of its owners to change it.",
  "role.viewer": "viewer",
  "role.editor": "editor",
  "role.owner": "owner",
  "not_found.route": "There is no route {method} {path}. /api/v1/openapi.json lists them.",
  "server.disk_full": "The server's disk is full. Free some space and try again.",
  "server.unexpected_error": "Ridealong met an unexpected error. The server's log has the details.",
  "request.too_large": "A request may hold {megabytes} MB at most. Send less.",
  "server.starting": "The server is starting. Try again in a few seconds.",
  "request.unknown_host":
    "This server does not answer to the name {hostname}. If it should, set RIDEALONG_PUBLIC_URL.",
  "request.from_another_site":
    "Requests from another site are refused. If this is the server's own address, set RIDEALONG_PUBLIC_URL to it.",
  "request.not_json": "The request's body is not valid JSON. Send a JSON object.",
  "request.outdated":
    "This has changed since you read it, so nothing was saved. Read it again, and send its new ETag as If-Match.",
  "access.email_admin_only": "Only an admin may change an email. Ask one to do it for you.",
  "sign_in.wrong_current_password":
    "That is not your current password. If it is lost, ask an admin for a reset link.",
  "token.needs_session":
    "A personal API token cannot make a way into an account, or make an admin. Sign in on the page to do that.",
  "token.scope_needed":
    "This needs a token with the {needed} scope, and this one has {scope}. Create one under Account.",
  "token.wrong": "This API token is wrong, has expired or was revoked. Create one under Account.",
  "sign_in.needed":
    "Sign in first: on the page, with a link from `ridealong login-link`, or with an API token as `Authorization: Bearer TOKEN`.",
  "sign_in.wrong_password":
    "The email or the password is wrong. If the password is lost, ask an admin for a reset link.",
  "sign_in.wait_minutes":
    "Too many wrong passwords. Try again in {minutes} minutes, or ask an admin for a link.",
  "sign_in.wait_a_minute": "Too many wrong passwords. Try again in a minute, or ask an admin for a link.",
});

export const sayToOperator = catalogue({
  "listen.port_in_use":
    "Port {port} is already in use. Stop what is using it, or choose another with {flag}port.",
  "listen.failed": "Cannot listen on {host} port {port}: {detail}. Check {flag}host and {flag}port.",
  "metrics.admin_only":
    "Only an admin may read the metrics. Send RIDEALONG_METRICS_TOKEN as `Authorization: Bearer TOKEN`.",
  "metrics.token_needed": "Send RIDEALONG_METRICS_TOKEN as `Authorization: Bearer TOKEN`.",
  "metrics.token_not_set":
    "--metrics-port needs RIDEALONG_METRICS_TOKEN. Make one with `openssl rand -hex 32`.",
  "request.websocket_only": "This route speaks only WebSocket. Over plain HTTP, use the run's stream.",
  "server.page_not_built": "The page has not been built. Run `npm run build`.",
});
