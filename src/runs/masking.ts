import { LRUCache } from "lru-cache";
import { compute } from "../guard/jobs.ts";
import { MASK, maskSecrets, valuesIn, valuesInContent } from "../guard/secrets.ts";
import { clip } from "../protocol/clip.ts";
import { isObject } from "../protocol/json.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Write } from "../protocol/run/writes.ts";
import { findBlob } from "../store/blobs.ts";
import type { Reader } from "../store/store.ts";
import { isHeavy } from "../threads/pool.ts";
import { decodeText, splitLines } from "../workspace/text.ts";

/** Paths, ids and fixed words, which must stay exact. Any other text is masked, so a new field is safe by default. */
const EXACT = new RegExp(
  `^(${[
    "paths?|files?|folder|from|to|copiedFrom|except|askBefore|glob|commit|head|base|fork|branch|\\w+Branch",
    "ids?|\\w+Ids?|\\w+_id|dropped|stillRemoved|takenFrom|continuedIn|rewindTo|afterWrite|hash|\\w+Hash|digest|unfixed|fingerprint",
    "checks|failedChecks|comments|elements?|leases|parent",
    "type|code|kind|status|side|mode|cause|decision|review|forge|at|date|waitUntil",
  ].join("|")})$`,
);

/** Names stay whole when a known value is part of one. But a model can put a token, or an address with a login, in their place. */
const NAME = /^(name|email|model|tools?|url|repository)$/;

/** What a model writes has no limit of its own. It is cut only once it is masked, since half a key would escape. */
const LONGEST: Partial<Record<NewEvent["type"], number>> = {
  replied: LIMITS.instructionsChars,
  said: LIMITS.instructionsChars,
  tool_returned: 500,
};

/** Some secrets are known only by where they stood in a file, so their values are masked wherever else they turn up. */
export type KnownSecrets = readonly string[];

const known = new WeakMap<RunState["flagged"], KnownSecrets>();
const byContent = new LRUCache<string, KnownSecrets>({ max: 1_000 });

/** The secrets that a run and those before it have met. */
export async function secretsOf(
  reader: Reader,
  { flagged }: Pick<RunState, "flagged">,
): Promise<KnownSecrets> {
  const cached = known.get(flagged);
  if (cached) return cached;
  const values = new Set<string>();
  for (const { runId, hash } of flagged) {
    const content = byContent.has(hash) ? undefined : await findBlob(reader, runId, hash);
    if (content) byContent.set(hash, valuesInContent(content));
    for (const value of byContent.get(hash) ?? []) values.add(value);
  }
  known.set(flagged, [...values]);
  return [...values];
}

/** Searches a content that is about to be flagged, since the append that needs its secrets cannot wait for a thread. */
export async function searchAhead(hash: string, content: Buffer): Promise<void> {
  byContent.set(hash, await compute("valuesInContent", content));
}

/** An agent that takes a committed secret out of a file is likely to quote it next. */
export function removesSecret({ hunks, deletions }: Write, before: Buffer | undefined): boolean {
  if (!before || deletions === 0 || isHeavy(before)) return false;
  const lines = splitLines(decodeText(before) ?? "");
  const removed = hunks.flatMap(({ oldStart, oldLines }) =>
    lines.slice(oldStart - 1, oldStart - 1 + oldLines),
  );
  return valuesIn(removed.join("\n")).length > 0;
}

export function maskText(text: string, secrets: KnownSecrets): string {
  // One value may be the start of another, whose end would then be left.
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  return longestFirst.reduce((clean, value) => clean.replaceAll(value, MASK), maskSecrets(text));
}

export function maskFields<Value>(value: Value, secrets: KnownSecrets, longest = Infinity): Value {
  const maskUnder = (key: string, text: string): string =>
    EXACT.test(key) ? text : maskText(text, NAME.test(key) ? [] : secrets);
  const mask = (key: string, field: unknown): unknown => {
    if (typeof field === "string") return clip(maskUnder(key, field), longest);
    if (Array.isArray(field)) return field.map((item) => mask(key, item));
    if (!isObject(field)) return field;
    const isPath = (key: string): boolean => key === "subject" && field.subject === field.path;
    return Object.fromEntries(
      Object.entries(field).map(([key, each]) => [key, mask(isPath(key) ? "path" : key, each)]),
    );
  };
  return mask("", value) as Value;
}

/** A run as it may leave the server. Its task or plan can hold a value that only a later write showed to be secret. */
export async function maskState(reader: Reader, state: RunState): Promise<RunState> {
  const secrets = await secretsOf(reader, state);
  return secrets.length > 0 ? maskFields(state, secrets) : state;
}

export function maskEvent<Event extends NewEvent>(event: Event, secrets: KnownSecrets): Event {
  return maskFields(event, secrets, LONGEST[event.type]);
}
