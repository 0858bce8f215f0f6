import { randomUUID } from "node:crypto";
import { maskSecrets } from "../guard/secrets.ts";
import { projectDocument } from "../projects/documents.ts";
import type { Memory } from "../protocol/memory.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";

const JOURNAL_LENGTH = 50;

type Row = Omit<Tables["memories"], "project_id" | "fingerprint">;

interface JournalEntry {
  revision: string;
  memoryId: string;
}

/** A project's latest changes to its memories, oldest first. An index in any process catches up by it. */
const journal = projectDocument<JournalEntry[]>("memory-journal", []);

export async function readJournal(reader: Reader, projectId: string): Promise<JournalEntry[]> {
  return (await journal.read(reader, projectId)).content;
}

/** Call it under the project's lock, with every write to a memory's row. */
export async function noteChange(tx: Tx, projectId: string, memoryId: string): Promise<void> {
  const entries = [...(await readJournal(tx, projectId)), { revision: randomUUID(), memoryId }];
  await journal.save(tx, projectId, { content: entries.slice(-JOURNAL_LENGTH) });
}

/** A row may have been written before a secret in it was known for one. */
export function toMemory(row: Row): Memory {
  const { kind, content, elements, confirmations, runId, byPerson } = JSON.parse(row.content);
  const dates = { createdAt: row.created_at, confirmedAt: row.confirmed_at };
  return {
    id: row.id,
    kind,
    content: maskSecrets(content),
    elements: elements.map(maskSecrets),
    ...dates,
    confirmations,
    runId,
    byPerson: byPerson ?? (runId === undefined && kind !== "outcome"),
  };
}

/** The latest runs that wrote or repeated the memory. */
export function witnessesOf(row: Row): string[] {
  return JSON.parse(row.content).witnesses;
}

export function toRow(projectId: string, memory: Memory, witnesses: string[]): Tables["memories"] {
  const { id, createdAt, confirmedAt, ...content } = memory;
  return {
    id,
    project_id: projectId,
    created_at: createdAt,
    confirmed_at: confirmedAt,
    fingerprint: fingerprintOf(memory.content),
    content: JSON.stringify({ ...content, witnesses }),
  };
}

/** Case, spacing and a closing full stop do not make a memory another one. */
export function fingerprintOf(content: string): string {
  return sha256(content.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim().replace(/[.!]$/, ""));
}
