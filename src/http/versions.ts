import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import { type Identified, locked } from "../store/locks.ts";
import type { Reader } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { say } from "./messages.ts";

export type ReadVersioned = (reader: Reader, id: string, params: Record<string, string>) => Promise<string>;

/** Columns that change as a setting is used, which is no reason to refuse a save. */
const BOOKKEEPING: { [Table in Identified]?: (keyof Tables[Table])[] } = {
  users: ["signed_in_at", "oidc_confirmed_at", "oidc_asked_at", "oidc_grant"],
  projects: ["runs_created"],
  schedules: ["state", "due_at"],
  channels: ["busy_until"],
};

/** For a setting that has a row of its own, which the path's `:id` names unless another parameter is given. */
export function row(table: Identified, param?: string): ReadVersioned {
  const ignored = new Set<string>(BOOKKEEPING[table]);
  return async (reader, id, params) => {
    const query = reader.db
      .selectFrom(table)
      .selectAll()
      .where("id", "=", params[param ?? ""] ?? id);
    const found = await query.$call(locked(reader)).executeTakeFirst();
    return JSON.stringify(Object.entries(found ?? {}).filter(([column]) => !ignored.has(column)));
  };
}

/** A setting's `ETag`. Its JSON and its YAML share one. */
export function versionOf(content: string): string {
  return `"${sha256(content)}"`;
}

export function assertMatches(ifMatch: string, version: string): void {
  // A proxy that compresses a reply marks its tag as weak.
  const tags = ifMatch.split(",").map((tag) => tag.trim().replace(/^W\//, ""));
  if (tags.includes("*") || tags.includes(version)) return;
  throw new Problem("outdated", say("request.outdated"));
}
