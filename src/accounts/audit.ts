import { isDeepStrictEqual } from "node:util";
import type { AuditEntry } from "../protocol/audit.ts";
import { Problem } from "../protocol/problem.ts";
import type { Page } from "../protocol/run.ts";
import { newRow } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";

/** Takes the change's own transaction, so that neither is saved without the other. */
export async function recordAudit(
  { db }: Tx,
  { by, action, subject, project, fields, role, isAdmin }: Omit<AuditEntry, "id" | "at">,
): Promise<void> {
  const content = JSON.stringify({
    by: { id: by.id, name: by.name },
    action,
    subject,
    project: project && { id: project.id, name: project.name },
    fields: fields?.length ? fields : undefined,
    role,
    isAdmin,
  });
  await db
    .insertInto("audit")
    .values({ ...newRow(), project_id: project?.id ?? null, content })
    .execute();
}

/** The newest first. */
export async function listAudit(
  { db }: Reader,
  { projectId, cursor, limit }: { projectId?: string; cursor?: string; limit: number },
): Promise<Page<AuditEntry>> {
  let query = db.selectFrom("audit").selectAll();
  if (projectId) query = query.where("project_id", "=", projectId);
  if (cursor) {
    const [at, id] = cursor.split("_");
    if (!at || !id)
      throw new Problem("invalid", "That is not a cursor. Pass on `nextCursor` from the page before.");
    query = query.where(({ eb, refTuple, tuple }) => eb(refTuple("created_at", "id"), "<", tuple(at, id)));
  }
  const rows = await query
    .orderBy("created_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows
      .slice(0, limit)
      .map((row) => ({ id: row.id, at: row.created_at, ...JSON.parse(row.content) })),
    nextCursor: last && `${last.created_at}_${last.id}`,
  };
}

/** The names of the settings that differ, such as `repository.token`. */
export function changedFields(before: object, after: object): string[] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((name) => {
    const [old, now] = [was.get(name), is.get(name)];
    if (isGroup(old) && isGroup(now)) return changedFields(old, now).map((inner) => `${name}.${inner}`);
    return isDeepStrictEqual(old, now) ? [] : [name];
  });
}

function isGroup(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
