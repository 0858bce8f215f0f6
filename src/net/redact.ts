import { isObject, renameKeys } from "../protocol/json.ts";

const SHORTEST_SECRET = 4;

/** Removes secrets from text that came back from outside, which may echo them. */
export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets
    .filter((secret): secret is string => secret !== undefined && secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .sort((a, b) => b.length - a.length)
    .reduce((clean, secret) => clean.replaceAll(secret, "[redacted]"), text);
}

export function redactJson<Json>(json: Json, redactor: (text: string) => string): Json {
  return JSON.parse(JSON.stringify(json ?? null), (_key, value: unknown) => {
    if (typeof value === "string") return redactor(value);
    return isObject(value) ? renameKeys(value, redactor) : value;
  });
}
