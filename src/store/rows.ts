import { randomUUID } from "node:crypto";
import { Problem } from "../protocol/problem.ts";

export function newRow(): { id: string; created_at: string } {
  return { id: randomUUID(), created_at: new Date().toISOString() };
}

export function notFound(noun: string, id: string): Problem {
  return new Problem(
    "not_found",
    `There is no ${noun} with the id ${JSON.stringify(id)}. Check the id against the list of ${noun}s.`,
  );
}
