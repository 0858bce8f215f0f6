import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { tryGit, withScratch } from "./git.ts";
import { BASE_LABEL } from "./markers.ts";

/** How far from its old place, within a hunk, a reworded line is looked for. */
const SEARCH_LINES = 50;
const HUNK_HEADER = /(?<=\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

/** The lines `was`, at `from` in the old text, became the lines `now`, at `to` in the new one. */
interface Hunk {
  from: number;
  was: string[];
  to: number;
  now: string[];
}

/**
 * A three-way merge in which, on a conflict, our side wins only the lines that it changed. Git's own `--ours` takes
 * the whole hunk, and with it their changes to the lines next to ours. Undefined for binary files.
 * With a `label`, conflicts are marked instead.
 */
export async function mergeText(
  base: Buffer | undefined,
  ours: Buffer,
  theirs: Buffer,
  label?: string,
): Promise<{ bytes: Buffer; isClean: boolean } | undefined> {
  if (base?.equals(theirs) || ours.equals(theirs)) return { bytes: ours, isClean: true };
  if (base?.equals(ours)) return { bytes: theirs, isClean: true };
  const sides = { ours, base: base ?? Buffer.alloc(0), theirs };
  type Name = keyof typeof sides;

  return withScratch(async (scratch) => {
    const fileOf = (name: string): string => join(scratch, name);
    await Promise.all(Object.entries(sides).map(([name, bytes]) => writeFile(fileOf(name), bytes)));
    const labels = label ? [label, "", BASE_LABEL].flatMap((name) => ["-L", name]) : [];
    const merged = await tryGit(["merge-file", "-p", ...labels, ...Object.keys(sides).map(fileOf)]);
    if (merged.code === 0) return { bytes: merged.stdout, isClean: true };
    if (Object.values(sides).some((bytes) => bytes.includes(0))) return undefined;
    if (label) return { bytes: merged.stdout, isClean: false };

    const hunks = async (old: Name, changed: Name): Promise<Hunk[]> => {
      const diff = await tryGit(["diff", "--no-index", "--text", "-U0", fileOf(old), fileOf(changed)]);
      if (diff.code !== 1 && diff.code !== 0) throw new Error(`git diff failed: ${diff.stderr}`);
      return hunksIn(diff.stdout.toString("latin1"), linesOf(sides[old]), linesOf(sides[changed]));
    };
    // Where both sides added the file, no line is ours to replace.
    const lines = base
      ? applyOver(linesOf(theirs), await hunks("base", "theirs"), await hunks("base", "ours"))
      : applyOver(linesOf(theirs), [], (await hunks("theirs", "ours")).map(onlyAdding));
    const ended = lines.map((line, at) =>
      line.endsWith("\n") || at === lines.length - 1 ? line : `${line}\n`,
    );
    return { bytes: Buffer.from(ended.join(""), "latin1"), isClean: false };
  });
}

/** Latin-1 keeps every byte, whatever the encoding. */
function linesOf(bytes: Buffer): string[] {
  return bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function hunksIn(diff: string, old: string[], changed: string[]): Hunk[] {
  const range = (lines: string[], start = "", count = "1"): [number, string[]] => {
    const at = count === "0" ? Number(start) : Number(start) - 1;
    return [at, lines.slice(at, at + Number(count))];
  };
  return Array.from(diff.matchAll(HUNK_HEADER), (header) => {
    const [from, was] = range(old, header[1], header[2]);
    const [to, now] = range(changed, header[3], header[4]);
    return { from, was, to, now };
  });
}

function onlyAdding(hunk: Hunk): Hunk {
  return { ...hunk, from: hunk.from + hunk.was.length, was: [] };
}

/** Their lines, with each line that we changed taken out in whatever form they left it, and ours put in. */
function applyOver(theirs: string[], theirHunks: Hunk[], ourHunks: Hunk[]): string[] {
  const keyOf = ({ from, was, now }: Hunk): string => `${from} ${was.length} ${now.join("")}`;
  const alreadyMade = new Set(theirHunks.map(keyOf));
  const removed = new Set<number>();
  const added = new Map<number, string[]>();
  let passed = 0;

  /** Where a line of the base is among their lines, or would be. Lines are asked for in order. */
  const locate = (line: number): { at: number; isThere: boolean } => {
    while ((theirHunks[passed]?.from ?? Number.POSITIVE_INFINITY) <= line) passed++;
    const { from = 0, was = [], to = 0, now = [] } = theirHunks[passed - 1] ?? {};
    const offset = line - from;
    if (offset >= was.length) return { at: to + now.length + offset - was.length, isThere: true };
    const successor = successorOf(offset, was, now);
    return { at: to + (successor ?? Math.min(offset, now.length)), isThere: successor !== undefined };
  };

  for (const { from, was, now } of ourHunks.filter((hunk) => !alreadyMade.has(keyOf(hunk)))) {
    const { at } = locate(from);
    added.set(at, [...(added.get(at) ?? []), ...now]);
    for (const place of was.map((_, offset) => locate(from + offset))) {
      if (place.isThere) removed.add(place.at);
    }
  }
  const kept = theirs.flatMap((line, at) => [...(added.get(at) ?? []), ...(removed.has(at) ? [] : [line])]);
  return [...kept, ...(added.get(theirs.length) ?? [])];
}

/** Which line of `now` is their version of `was[index]`. In doubt none is, and so all of theirs stay. */
function successorOf(index: number, was: string[], now: string[]): number | undefined {
  const alike = mostAlike(was[index] ?? "", now, index);
  const candidate = alike ?? (was.length === now.length ? index : undefined);
  if (candidate === undefined) return undefined;
  return (mostAlike(now[candidate] ?? "", was, index) ?? index) === index ? candidate : undefined;
}

/** Of equals, the nearest. */
function mostAlike(line: string, lines: string[], near: number): number | undefined {
  let best: { at?: number; shared: number } = { shared: 0 };
  for (let distance = 0; distance <= SEARCH_LINES; distance++) {
    for (const at of [near - distance, near + distance]) {
      const shared = sharedEnds(line.trim(), lines[at]?.trim() ?? "");
      if (shared > best.shared) best = { at, shared };
    }
  }
  return best.at;
}

/** How many characters two lines share at their start and their end, or 0 if that is under half of the shorter. */
function sharedEnds(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return (start + end) * 2 >= most ? start + end : 0;
}
