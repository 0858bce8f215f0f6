import { unescape as decode } from "node:querystring";
import { redact } from "../net/redact.ts";
import type { ConnectorInput } from "../protocol/api/connectors.ts";
import { privateParts } from "./masks.ts";

const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential/i;
/** Below this, a value under a harmless name is a setting such as "true", and common in any text. */
const SHORTEST_UNNAMED_SECRET = 8;
/** In an argument or an address: a word like a key, a password before a host, or a header's or variable's value. */
const SECRET_FORMS = [
  /(?<![\w+=-])(?=[\w+=-]*\d)([\w+=-]{16,})/g,
  /:\/\/[^/:@]*:([^/@]+)@/g,
  new RegExp(`(?:${SECRET_NAME.source})\\w{0,30}[=:] ?(?:bearer |basic )?([^\\s&]+)`, "gi"),
];

/** Removes a connector's secrets from text that came from it. Call it before the text is cut. */
type Redactor = (text: string) => string;

export function redactorOf(config: ConnectorInput): Redactor {
  const { token = "", env = {} } = config;
  const values = Object.entries(env)
    .filter(([name, value]) => SECRET_NAME.test(name) || value.length >= SHORTEST_UNNAMED_SECRET)
    .map(([, value]) => value);
  // Results are often JSON, which escapes the quotes and line breaks in a secret.
  const secrets = [token, ...values, ...privateParts(config).flatMap(secretsIn)].flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
  ]);
  return (text) => redact(text, secrets);
}

/** Not every private part: a tool's results are full of the folder or the project that its arguments name. */
function secretsIn({ part, name }: { part: string; name: string }): string[] {
  if (part.startsWith("/")) return [];
  const found = SECRET_FORMS.flatMap((form) => [...part.matchAll(form)].map(([, secret = ""]) => secret));
  // A short one is a setting, as in `--auth none`.
  const secrets = SECRET_NAME.test(name) && part.length >= SHORTEST_UNNAMED_SECRET ? [part, ...found] : found;
  // A server sees a part of its address decoded.
  return secrets.flatMap((secret) => [secret, decode(secret)]);
}
