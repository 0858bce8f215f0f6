import { Problem } from "../protocol/problem.ts";
import type { Dialect } from "./dialect.ts";
import type { Reference } from "./forge.ts";
import { say } from "./messages.ts";
import { isRefusal } from "./refusal.ts";

type Kind = "issue" | "pull_request";

interface Named {
  number: number;
  kind?: Kind;
  /** The repository, under whatever sub-path its forge has. */
  path?: string;
  host?: string;
}

const SHORT = /^(?:(?<path>[\w.+/-]+)?(?<sign>[#!]))?(?<number>[1-9]\d{0,8})$/;
const PAGE =
  /^\/(?<path>.+?)(?:\/-)?\/(?:(?<issue>issues|work_items)|pulls?|merge_requests|pull-requests)\/(?<number>[1-9]\d{0,8})(?:\/|$)/;

/** Gets what a person named by its number or address. An address is only read, and never requested. */
export async function lookUp<Found extends { number: number; url: string }>(
  dialect: Dialect,
  kind: Kind,
  reference: Reference,
  get: (number: number) => Promise<Found>,
  signal: AbortSignal,
): Promise<Found> {
  const { name: forge, path, apiUrl } = dialect.service;
  const named = parse(String(reference).trim());
  if (!named) throw new Problem("invalid", say(`forge.${kind}.not_a_reference`));
  const { number } = named;
  const elsewhere = new Problem("invalid", say(`forge.${kind}.elsewhere`, { path }));
  if (named.path && !`/${named.path}`.endsWith(`/${path.toLowerCase()}`)) throw elsewhere;
  if (named.kind && named.kind !== kind)
    throw new Problem("invalid", say(`forge.${kind}.other_kind`, { number }));

  const found = await get(number).catch(async (error: unknown) => {
    if (!isRefusal(error, 404) && !isRefusal(error, 410)) throw error;
    // This fails instead if it is the repository that the token cannot see.
    await dialect.describeRepository(signal);
    throw new Problem("not_found", say(`forge.${kind}.not_found`, { forge, path, number }));
  });
  // Only the forge knows its public address. An issue that was moved is served from its new repository.
  const real = parse(found.url);
  const isHere =
    !named.host || (named.path === real?.path && [real?.host, hostOf(new URL(apiUrl))].includes(named.host));
  if (!isHere || found.number !== number) throw elsewhere;
  return found;
}

function parse(text: string): Named | undefined {
  const short = SHORT.exec(text)?.groups;
  if (short) {
    const kind = short.sign === "!" ? "pull_request" : undefined;
    return { number: Number(short.number), kind, path: short.path?.toLowerCase() };
  }
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  const page = url && PAGE.exec(url.pathname)?.groups;
  if (!page) return undefined;
  const kind = page.issue ? "issue" : "pull_request";
  return { number: Number(page.number), kind, path: page.path?.toLowerCase(), host: hostOf(url) };
}

function hostOf({ host }: URL): string {
  return host.replace(/^www\./, "");
}
