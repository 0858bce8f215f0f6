import { arrowOf, elementOf, lineageOf } from "../architecture/model.ts";
import { importsOf } from "../guard/imports/parse.ts";
import { createResolver } from "../guard/imports/resolve.ts";
import type { Source } from "../guard/imports/tree.ts";
import { languageOf } from "../guard/syntax.ts";
import type { Architecture, Element, Relationship } from "../protocol/architecture.ts";
import { groupBy } from "../protocol/derived.ts";
import { Problem } from "../protocol/problem.ts";
import { isTest } from "./sources.ts";

const MAX_FILES = 3_000;
const MAX_TOTAL_CHARS = 20_000_000;
/** A longer file was most likely generated. */
const MAX_FILE_CHARS = 300_000;

/** What the imports between elements amount to. `isSample` says that there were too many files to read. */
export async function importRelationships(
  source: Source,
  model: Architecture,
  files: readonly string[],
  signal: AbortSignal,
): Promise<{ relationships: Relationship[]; isSample: boolean }> {
  const resolve = createResolver(source);
  const found = new Map<string, Relationship>();
  const queue = inTurns(model, files.filter(languageOf));
  let read = 0;
  let chars = 0;
  for (const { path, element } of queue) {
    if (read === MAX_FILES || chars > MAX_TOTAL_CHARS || signal.aborted) break;
    const text = (await source.readText(path)) ?? "";
    read++;
    chars += text.length;
    for (const { specifier } of text.length > MAX_FILE_CHARS
      ? []
      : await importsOf(path, text).catch(unlessOverLimit)) {
      const imported = await resolve(path, specifier);
      const target = imported === undefined ? undefined : elementOf(model, imported);
      const relationship = target && relate(model, element, target);
      if (relationship) found.set(arrowOf(relationship), relationship);
    }
  }
  return { relationships: [...found.values()], isSample: read < queue.length };
}

function unlessOverLimit(error: unknown): never[] {
  if (error instanceof Problem) return [];
  throw error;
}

/**
 * A file from each element in turn, so that a sample covers them all. Tests reach everywhere, so they count
 * only for an element that holds nothing else.
 */
function inTurns(model: Architecture, files: string[]): { path: string; element: Element }[] {
  return [...groupBy(files, (path) => [elementOf(model, path)])]
    .flatMap(([element, paths]) => {
      if (!element) return [];
      const isSuite = paths.every(isTest) && !model.elements.some(({ parent }) => parent === element.id);
      return paths.filter((path) => isSuite || !isTest(path)).map((path, turn) => ({ path, element, turn }));
    })
    .sort((a, b) => a.turn - b.turn);
}

/** An import that leaves a container is drawn from the container, which keeps the diagram readable. */
function relate(model: Architecture, from: Element, to: Element): Relationship | undefined {
  const sources = lineageOf(model, from.id);
  const targets = lineageOf(model, to.id);
  if (sources.includes(to) || targets.includes(from)) return undefined;
  const outermost = sources.findLast((element) => !targets.includes(element)) ?? from;
  return { from: outermost.id, to: to.id, label: "imports" };
}
