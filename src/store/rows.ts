import { randomUUID } from "node:crypto";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

/** The row of `meta` that tells the next start that the data came from a backup. */
export const RESTORED_ROW = "restored";

export function newRow(): { id: string; created_at: string } {
  return { id: randomUUID(), created_at: new Date().toISOString() };
}

type Noun =
  | "agent"
  | "channel"
  | "connector"
  | "member"
  | "profile"
  | "project"
  | "provider"
  | "run"
  | "schedule"
  | "token"
  | "user";

export function notFound(noun: Noun, id: string): Problem {
  return new Problem("not_found", say(`not_found.${noun}`, { id }));
}
