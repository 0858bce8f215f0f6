import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import MiniSearch from "minisearch";
import { plainOf, termsOf } from "../architecture/terms.ts";
import type { Memory } from "../protocol/memory.ts";
import type { Reader } from "../store/store.ts";
import { readJournal, toMemory } from "./rows.ts";

const PROJECTS_KEPT = 20;
const HALF_LIFE_MS = 365 * 24 * 3_600_000;
/** Indexing this many takes some 20 ms, after which other requests get a turn. */
const INDEXED_AT_ONCE = 250;
const SHORTEST_PART = 3;
const MOST_PARTS = 10;
/** A whole word is worth this on top of its own relevance. */
const PART_RELEVANCE = 0.1;
/** A text is searched by its rarest words until they have this many hits, which bounds the work and loses little. */
const HITS_WANTED = 5_000;

interface Search {
  text: string;
  /** For a text that someone typed, whose words may be unfinished or parts of others: "sql" finds PostgreSQL. */
  withinWords?: boolean;
  /** Relevance that a memory has whatever its words. A word in one memory of a hundred is worth about 4. */
  bonus?: (memory: Memory) => number;
  /** These are passed over, and do not sway the order of the rest. */
  excluded?: (memory: Memory) => boolean;
}

/** A project's memories as of one journal entry. It is only ever filled from the database. */
export class MemoryIndex extends MiniSearch<Memory> {
  revision?: string;
  readonly #memories = new Map<string, Memory>();
  readonly #plain = new WeakMap<Memory, string>();

  constructor() {
    super({
      fields: ["text"],
      extractField: (memory, field) => (field === "id" ? memory.id : searchedIn(memory)),
      tokenize: (text) => [...termsOf(text)],
      // Queries come as terms already, and a stem must not be stemmed again.
      searchOptions: { tokenize: (term) => [term], bm25: { k: 1.2, b: 0.7, d: 0 } },
    });
  }

  put(memory: Memory): void {
    this.#memories.set(memory.id, memory);
    this.add(memory);
  }

  drop(id: string): void {
    const memory = this.#memories.get(id);
    if (memory) this.remove(memory);
    this.#memories.delete(id);
  }

  /** The best first: relevance, halved for each year since a memory was confirmed, and raised by repeats. */
  rank(search: Search): Memory[] {
    const excluded = [...this.#memories.values()].filter((memory) => search.excluded?.(memory));
    for (const { id } of excluded) this.drop(id);
    const relevance = this.#relevanceByWords(search);
    const parts = search.withinWords ? partsOf(search.text) : [];
    const scored: { memory: Memory; score: number }[] = [];
    for (const memory of this.#memories.values()) {
      const total =
        (relevance.get(memory.id) ?? 0) +
        (search.bonus?.(memory) ?? 0) +
        PART_RELEVANCE * parts.filter((part) => this.#holds(memory, part)).length;
      if (total > 0) scored.push({ memory, score: Math.log2(total) + standingOf(memory) });
    }
    for (const memory of excluded) this.put(memory);
    return scored
      .sort((a, b) => b.score - a.score || (a.memory.id < b.memory.id ? -1 : 1))
      .map(({ memory }) => memory);
  }

  #holds(memory: Memory, part: string): boolean {
    if (!this.#plain.has(memory)) this.#plain.set(memory, plainOf(searchedIn(memory)));
    return this.#plain.get(memory)?.includes(part) === true;
  }

  #relevanceByWords({ text }: Search): Map<string, number> {
    const terms = [...termsOf(text)];
    const counted = terms.map((term) => ({ term, holders: this._index.get(term)?.get(0)?.size ?? 0 }));
    const relevance = new Map<string, number>();
    let hits = 0;
    for (const { term, holders } of counted.sort((a, b) => a.holders - b.holders)) {
      if (hits >= HITS_WANTED) break;
      hits += holders;
      for (const { id, score } of this.search(term)) relevance.set(id, (relevance.get(id) ?? 0) + score);
    }
    return relevance;
  }
}

function searchedIn({ content, elements }: Memory): string {
  return `${content} ${elements.join(" ")}`;
}

/** The text as it was typed, and its stems, less an English ending that is half typed. */
function partsOf(text: string): string[] {
  const stems = [...termsOf(text)]
    .filter(({ length }) => length >= SHORTEST_PART)
    .map((stem) => stem.replace(/(?<=.{4})in?$/, ""));
  return [...new Set([plainOf(text).trim(), ...stems])].filter(Boolean).slice(0, MOST_PARTS);
}

/** It is counted from a fixed date, so the passing of time never reorders two memories. */
function standingOf({ confirmedAt, confirmations }: Memory): number {
  return Date.parse(confirmedAt) / HALF_LIFE_MS + Math.log2(1 + confirmations) / 2;
}

const indexes = new LRUCache<string, MemoryIndex>({ max: PROJECTS_KEPT });

/** The index as `reader` sees the database. Use it before awaiting anything else. */
export async function memoryIndex(reader: Reader, projectId: string): Promise<MemoryIndex> {
  const known = indexes.get(projectId);
  const startedAt = known?.revision;
  const journal = await readJournal(reader, projectId);
  const revision = journal.at(-1)?.revision;
  if (known?.revision !== undefined && known.revision === revision) return known;

  const rows = reader.db
    .selectFrom("memories")
    .select(["id", "created_at", "confirmed_at", "content"])
    .where("project_id", "=", projectId);
  const place = journal.findIndex((entry) => entry.revision === startedAt);
  const changed = journal.slice(place + 1).map(({ memoryId }) => memoryId);
  if (known && place >= 0 && changed.length > 0) {
    const found = await rows.where("id", "in", changed).execute();
    // Another reader, perhaps inside a transaction that will be undone, moved the index meanwhile.
    if (known.revision !== startedAt) return memoryIndex(reader, projectId);
    for (const id of changed) known.drop(id);
    for (const row of found) known.put(toMemory(row));
    known.revision = revision;
    return known;
  }

  // There is no index yet, or it is far behind, or it saw a change that was rolled back.
  const fresh = new MemoryIndex();
  fresh.revision = revision;
  for (const row of await rows.execute()) {
    fresh.put(toMemory(row));
    if (fresh.documentCount % INDEXED_AT_ONCE === 0) await setImmediate();
  }
  indexes.set(projectId, fresh);
  return fresh;
}
