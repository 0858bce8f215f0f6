import { Problem } from "../protocol/problem.ts";

export function assertOnSqlite(advice: string): void {
  if (!process.env.RIDEALONG_DATABASE_URL) return;
  throw new Problem("invalid", `RIDEALONG_DATABASE_URL is set, so the data is in PostgreSQL. ${advice}`);
}
