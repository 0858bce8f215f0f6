import type { ConnectorInput } from "../protocol/api/connectors.ts";
import { Problem } from "../protocol/problem.ts";
import type { Vault } from "../store/vault.ts";
import { say } from "./messages.ts";

// A key can be anywhere in an address or among arguments, so all is masked but what is known to hold none.

type Target = Pick<ConnectorInput, "url" | "args">;
/** Is given each part that may be a secret, with the flag or parameter that names it, if any. */
type Replace = (part: string, name: string) => string;

const PLAIN_SEGMENT = /^(|mcp|sse|api|v\d+)$/;
const PLAIN_ARGUMENT = /^(|-[a-zA-Z]|--[a-z-]*|@[a-z-]+\/[a-z-]+(@[\d.]+|@latest)?)$/;
const NAMED_ARGUMENT = /^(--[a-z-]+=)(.+)$/s;
const NAMED_PARAMETER = /^([a-zA-Z_-]{1,30}=)([^=].*)$/s;
const MASK = /\*{3}[0-9a-f]{8}/g;

export function masked(vault: Vault, target: Target): Target {
  return replaceParts(target, (part) => maskOf(vault, part));
}

/** Puts back what each mask stands for. A mask is made from its value, so it may be moved or stand beside new text. */
export function unmasked(vault: Vault, { url, args }: Target, saved: Target): Target {
  const parts = new Map(privateParts(saved).map(({ part }) => [maskOf(vault, part), part]));
  const restore = (text: string): string =>
    text.replace(MASK, (mask) => {
      const part = parts.get(mask);
      if (part === undefined) throw new Problem("invalid", say("connector.unknown_mask", { mask }));
      return part;
    });
  return { url: url && restore(url), args: args?.map(restore) };
}

export function privateParts(target: Target): { part: string; name: string }[] {
  const found: { part: string; name: string }[] = [];
  replaceParts(target, (part, name) => {
    found.push({ part, name });
    return part;
  });
  return found;
}

function maskOf(vault: Vault, part: string): string {
  return `***${vault.digest(part).slice(0, 8)}`;
}

function replaceParts({ url, args }: Target, replace: Replace): Target {
  return {
    url: url && replaceInUrl(url, replace),
    args: args?.map((arg, index) => {
      if (PLAIN_ARGUMENT.test(arg)) return arg;
      const before = args[index - 1] ?? "";
      return replaceValue(arg, NAMED_ARGUMENT, replace, PLAIN_ARGUMENT.test(before) ? before : "");
    }),
  };
}

function replaceInUrl(url: string, replace: Replace): string {
  const [, origin = "", path = "", query = ""] = /^([^/]*\/\/[^/\\?#]*)?([^?#]*)(.*)$/s.exec(url) ?? [];
  return (
    origin +
    path.replace(/[^/]+/g, (segment) => (PLAIN_SEGMENT.test(segment) ? segment : replace(segment, ""))) +
    query.replace(/[^?&#]+/g, (parameter) => replaceValue(parameter, NAMED_PARAMETER, replace, ""))
  );
}

function replaceValue(text: string, named: RegExp, replace: Replace, otherName: string): string {
  const [, name, value] = named.exec(text) ?? [];
  return name && value ? name + replace(value, name) : replace(text, otherName);
}
