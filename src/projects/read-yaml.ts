import {
  type Document,
  type ErrorCode,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
} from "yaml";
import type { z } from "zod";
import { clip } from "../protocol/clip.ts";
import { isObject } from "../protocol/json.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { decodeText } from "../workspace/text.ts";

const FAULTS_SHOWN = 20;
const MAX_ALIASES = 5_000;
/** Values and their characters, counted as if every alias were written out. */
const MAX_EXPANDED_SIZE = 4_000_000;

const QUOTE_IT = "If this is text, put it in single quotes.";
const ADVICE: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_DQ_ESCAPE: "Use single quotes, in which a backslash is itself.",
  TAG_RESOLVE_FAILED: QUOTE_IT,
  BAD_SCALAR_START: QUOTE_IT,
  BAD_ALIAS: QUOTE_IT,
};

const PASTE_MISTAKES: [RegExp, string][] = [
  [/^```/, "This is a Markdown fence. Remove the ``` lines."],
  [/\u00a0/, "This line has a no-break space, as text from a web page often does. Type a plain space."],
];

/** Something wrong with the value at `path`. */
export interface Flaw {
  path: (string | number)[];
  message: string;
}

interface Options<T> {
  /** The name that messages give the input. */
  file: string;
  /** Looks for what the schema cannot see. It runs only on a value that fits the schema. */
  check?: (value: T) => Flaw[];
}

interface Fault {
  offset: number;
  message: string;
}

/**
 * Reads YAML as people save it. `source` is its text, without a BOM and with \n for line ends.
 * A failure is a Problem with one `FILE:LINE: message` on each line.
 */
export function readYaml<T>(
  input: Uint8Array | string,
  schema: z.ZodType<T>,
  { file, check }: Options<T>,
): { value: T; source: string } {
  const lineCounter = new LineCounter();
  const refusal = (faults: Fault[]): Problem => {
    const lines = faults
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => `${file}:${lineCounter.linePos(offset).line || 1}: ${clip(message, 500)}`)
      .map((line) => line.replace(/[\p{Cc}\u2028\u2029]+/gu, " "));
    return new Problem("invalid", [...new Set(lines)].slice(0, FAULTS_SHOWN).join("\n"));
  };
  const refuse = (message: string, offset = 0): never => {
    throw refusal([{ offset, message }]);
  };

  const source = decode(input) ?? refuse("This is not a text file. Save it as YAML, in UTF-8.");
  const options = { lineCounter, merge: true, prettyErrors: false, uniqueKeys: false };
  const [first, second] = parseAllDocuments(source, options).filter(hasContent);
  const document = first ?? refuse("The file is empty. Choose the file that holds the settings.");
  const syntax = syntaxFaults(document, source);
  if (syntax.length > 0) throw refusal(syntax);
  if (second) refuse("A second YAML document starts here. Keep one document in the file.", second.range[0]);
  const structure = structureFaults(document);
  if (structure.length > 0) throw refusal(structure);

  let given: unknown;
  try {
    given = withoutAnchorHolders(document.toJS({ maxAliasCount: -1 }));
  } catch (error) {
    refuse(`${messageOf(error)}. Check what each << merges.`);
  }
  const parsed = schema.safeParse(given, { error: explain });
  if (parsed.success && sharesNoKey(given, parsed.data)) {
    refuse("Nothing in this file is a known setting. Check that it is the right file.");
  }
  const flaws = parsed.success ? (check?.(parsed.data) ?? []) : parsed.error.issues.flatMap(flawsOf);
  if (parsed.success && flaws.length === 0) return { value: parsed.data, source };
  throw refusal(
    flaws.slice(0, FAULTS_SHOWN).map(({ path, message }) => ({
      offset: offsetOf(document, path),
      message: `${path.join(".") || "The file"}: ${message}`,
    })),
  );
}

function decode(input: Uint8Array | string): string | undefined {
  const text = typeof input === "string" ? input : decodeText(withUtf16Mark(Buffer.from(input)));
  return text?.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
}

/** YAML starts with an ASCII character, so a NUL beside it gives away UTF-16 that has no BOM. */
function withUtf16Mark(bytes: Buffer): Buffer {
  const mark = bytes[0] === 0 ? "feff" : bytes[1] === 0 ? "fffe" : "";
  return Buffer.concat([Buffer.from(mark, "hex"), bytes]);
}

function hasContent({ contents, errors }: Document): boolean {
  return errors.length > 0 || !(contents === null || (isScalar(contents) && contents.value === null));
}

/** The first only, since the rest tend to follow from it. A warning counts: it means that a value was dropped. */
function syntaxFaults({ errors, warnings }: Document, source: string): Fault[] {
  return [...errors, ...warnings].slice(0, 1).map(({ code, message, pos: [offset] }) => {
    const line = source.slice(source.lastIndexOf("\n", offset) + 1).split("\n", 1)[0] ?? "";
    const pasted = PASTE_MISTAKES.find(([sign]) => sign.test(line))?.[1];
    const advice = ADVICE[code] ?? "Check the indentation, brackets and quotes here.";
    return { offset, message: pasted ?? `${message}. ${advice}` };
  });
}

/** Finds repeated keys and bad aliases in one linear pass, before anything is expanded. */
function structureFaults(document: Document): Fault[] {
  const faults: Fault[] = [];
  const anchorSizes = new Map<string, number>();
  let aliases = 0;
  let size = 0;

  const walk = (node: unknown): void => {
    if (isPair(node)) for (const side of [node.key, node.value]) walk(side);
    if (!isNode(node) || size > MAX_EXPANDED_SIZE) return;
    const sizeBefore = size;
    const report = (message: string): void => void faults.push({ offset: startOf(node), message });
    if (isAlias(node)) {
      if (!anchorSizes.has(node.source)) report(`*${node.source} names no anchor above it. ${QUOTE_IT}`);
      size += ++aliases > MAX_ALIASES ? Infinity : (anchorSizes.get(node.source) ?? 0);
      if (size > MAX_EXPANDED_SIZE) report("The aliases expand to too much. Use fewer, and nest them less.");
      return;
    }
    if (node.anchor) anchorSizes.delete(node.anchor);
    size += isScalar(node) ? String(node.value).length + 1 : 1;
    if (isMap(node)) faults.push(...repeatedKeys(node.items.map(({ key }) => key)));
    if (isCollection(node)) for (const item of node.items) walk(item);
    if (node.anchor) anchorSizes.set(node.anchor, size - sizeBefore);
  };
  walk(document.contents);
  return faults;
}

function repeatedKeys(keys: unknown[]): Fault[] {
  const seen = new Set<string>();
  const repeated = keys.filter(isScalar).filter((key) => {
    const name = key.source ?? "";
    return name !== "<<" && seen.size === seen.add(name).size;
  });
  return repeated.slice(0, FAULTS_SHOWN).map((key) => ({
    offset: startOf(key),
    message: `"${key.source}" is given twice. Keep one.`,
  }));
}

/** As in Compose files, a top-level key that starts with x- is a place to define anchors. */
function withoutAnchorHolders(value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([key]) => !key.startsWith("x-")));
}

/** A lenient schema would turn some other program's file into its defaults. */
function sharesNoKey(given: unknown, parsed: unknown): boolean {
  return isObject(given) && isObject(parsed) && !Object.keys(given).some((key) => Object.hasOwn(parsed, key));
}

const SHAPES: Record<string, string> = {
  array: "a list, such as [one, two]",
  object: "a mapping of keys to values",
  string: "text; put it in quotes",
  boolean: "true or false",
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.join(", ")}`;
  if (issue.code !== "invalid_type") return undefined;
  if (issue.input === undefined) return "is missing; add it";
  if (issue.input === null) return "has no value; give it one";
  return `must be ${SHAPES[issue.expected] ?? `a ${issue.expected}`}`;
}

function flawsOf(issue: z.core.$ZodIssue): Flaw[] {
  const path = issue.path.filter((part) => typeof part !== "symbol");
  if (issue.code !== "unrecognized_keys") return [{ path, message: issue.message }];
  return issue.keys.map((key) => ({
    path: [...path, key],
    message: "is not a known key; check its spelling, or remove it",
  }));
}

/** Where the value is written, or else the nearest thing around it. */
function offsetOf(document: Document, path: Flaw["path"]): number {
  let node: unknown = document.contents;
  let offset = startOf(node);
  for (const part of path) {
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && key.source === String(part));
    const item = isSeq(node) && node.items[Number(part)];
    if (!pair && !item) break;
    offset = startOf(pair ? pair.key : item);
    node = pair ? pair.value : item;
  }
  return offset;
}

function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}
