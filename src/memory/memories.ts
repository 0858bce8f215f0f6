import { randomUUID } from "node:crypto";
import { maskSecrets } from "../guard/secrets.ts";
import { lockProject } from "../projects/projects.ts";
import type { Page } from "../protocol/api/run.ts";
import { clip } from "../protocol/clip.ts";
import { MEMORY_LIMITS, type Memory, type MemoryInput } from "../protocol/memory.ts";
import { Problem } from "../protocol/problem.ts";
import { newestFirst, notACursor, type PageRequest } from "../store/paging.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { say } from "./messages.ts";
import { fingerprintOf, noteChange, toMemory, toRow, witnessesOf } from "./rows.ts";
import { memoryIndex } from "./search.ts";

const WITNESSES_KEPT = 50;
const SEARCH_RESULTS = 1_000;

type Row = Tables["memories"];

/**
 * Repeating a memory confirms it, once for each run. Secrets are masked and what is over a limit is cut, so
 * that no outcome can fail the end of its run.
 */
export async function remember(
  tx: Tx,
  projectId: string,
  { kind, runId, ...given }: MemoryInput & { runId?: string },
): Promise<Memory> {
  await lockProject(tx, projectId);
  const content = storable(given.content);
  const now = new Date().toISOString();
  const row = await rowWhere(tx, projectId, "fingerprint", fingerprintOf(content));
  const earlier = row ? witnessesOf(row) : [];
  const isNewWitness = runId === undefined || !earlier.includes(runId);

  const memory: Memory = row
    ? toMemory(row)
    : {
        id: randomUUID(),
        kind,
        content,
        elements: [],
        createdAt: now,
        confirmedAt: now,
        confirmations: 0,
        runId,
        byPerson: false,
      };
  memory.byPerson ||= runId === undefined;
  memory.elements = [...new Set([...memory.elements, ...given.elements])].slice(0, MEMORY_LIMITS.elements);
  if (row && isNewWitness) {
    memory.confirmedAt = now;
    memory.confirmations++;
  }
  const witnesses = runId && isNewWitness ? [...earlier, runId].slice(-WITNESSES_KEPT) : earlier;
  return save(tx, toRow(projectId, memory, witnesses));
}

/** For the agent: the best matches, and then people's, which no number of outcomes can push out. */
export async function recall(
  reader: Reader,
  projectId: string,
  query: string,
  limit = 10,
): Promise<Memory[]> {
  const found = (await memoryIndex(reader, projectId)).rank({ text: query, withinWords: true });
  return [
    ...new Set([...found.slice(0, limit), ...found.filter(({ byPerson }) => byPerson).slice(0, limit)]),
  ];
}

/** With a query the best first, and otherwise the newest. */
export async function listMemories(
  reader: Reader,
  projectId: string,
  { query, cursor, limit }: PageRequest & { query?: string },
): Promise<Page<Memory>> {
  if (query) {
    if (cursor && !/^\d+$/.test(cursor)) throw notACursor();
    const start = Number(cursor ?? 0);
    const end = start + limit;
    const found = (await memoryIndex(reader, projectId))
      .rank({ text: query, withinWords: true })
      .slice(0, SEARCH_RESULTS);
    return { items: found.slice(start, end), nextCursor: found.length > end ? String(end) : undefined };
  }

  const memories = reader.db.selectFrom("memories").selectAll().where("project_id", "=", projectId);
  return newestFirst(memories, { cursor, limit }, toMemory);
}

export async function getMemory(reader: Reader, projectId: string, id: string): Promise<Memory> {
  return toMemory(await requireRow(reader, projectId, id));
}

/** Whoever edits a memory vouches for it, so it is dated today. */
export async function updateMemory(
  tx: Tx,
  projectId: string,
  id: string,
  input: MemoryInput,
): Promise<Memory> {
  await lockProject(tx, projectId);
  const row = await requireRow(tx, projectId, id);
  const content = storable(input.content);
  const twin = await rowWhere(tx, projectId, "fingerprint", fingerprintOf(content));
  if (twin && twin.id !== id) throw new Problem("conflict", say("memory.already_said", { id: twin.id }));
  const edited = {
    ...input,
    content,
    elements: [...new Set(input.elements)],
    confirmedAt: new Date().toISOString(),
    byPerson: true,
  };
  return save(tx, toRow(projectId, { ...toMemory(row), ...edited }, witnessesOf(row)));
}

export async function deleteMemory(tx: Tx, projectId: string, id: string): Promise<void> {
  await lockProject(tx, projectId);
  await requireRow(tx, projectId, id);
  await tx.db.deleteFrom("memories").where("id", "=", id).execute();
  await noteChange(tx, projectId, id);
}

/** Takes back what a run remembered, unless it was known before or has been confirmed since. */
export async function forget(
  tx: Tx,
  projectId: string,
  { content, runId }: { content: string; runId: string },
): Promise<void> {
  await lockProject(tx, projectId);
  const row = await rowWhere(tx, projectId, "fingerprint", fingerprintOf(storable(content)));
  const memory = row && toMemory(row);
  if (memory?.runId === runId && memory.confirmations === 0 && !memory.byPerson)
    await deleteMemory(tx, projectId, memory.id);
}

/** Keeps what these runs remembered, but no longer names them as its source. */
export async function forgetSources(tx: Tx, projectId: string, runIds: readonly string[]): Promise<void> {
  await lockProject(tx, projectId);
  for (const runId of runIds) {
    const rows = await tx.db
      .selectFrom("memories")
      .selectAll()
      .where("project_id", "=", projectId)
      .where("content", "like", `%${runId}%`)
      .execute();
    for (const row of rows) {
      const memory = toMemory(row);
      if (memory.runId === runId) memory.runId = undefined;
      const witnesses = witnessesOf(row).filter((id) => id !== runId);
      // Two rows that differ only in a secret read the same once masked, so each keeps its fingerprint.
      await save(tx, { ...toRow(projectId, memory, witnesses), fingerprint: row.fingerprint });
    }
  }
}

function storable(content: string): string {
  return clip(maskSecrets(content.trim()), MEMORY_LIMITS.contentChars);
}

async function save(tx: Tx, row: Row): Promise<Memory> {
  const { fingerprint, confirmed_at, content } = row;
  await tx.db
    .insertInto("memories")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ fingerprint, confirmed_at, content }))
    .execute();
  await noteChange(tx, row.project_id, row.id);
  return toMemory(row);
}

function rowWhere(
  { db }: Reader,
  projectId: string,
  column: "id" | "fingerprint",
  value: string,
): Promise<Row | undefined> {
  return db
    .selectFrom("memories")
    .selectAll()
    .where("project_id", "=", projectId)
    .where(column, "=", value)
    .executeTakeFirst();
}

async function requireRow(reader: Reader, projectId: string, id: string): Promise<Row> {
  const row = await rowWhere(reader, projectId, "id", id);
  if (row) return row;
  throw new Problem("not_found", say("memory.not_found", { id: JSON.stringify(id) }));
}
