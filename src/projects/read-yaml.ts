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
} from "yaml";
import type { z } from "zod";
import { clip } from "../protocol/clip.ts";
import { isObject } from "../protocol/json.ts";
import { type Message, mapText, type Param } from "../protocol/message.ts";
import { say as sayOfInput } from "../protocol/messages.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { faultOf } from "../protocol/text.ts";
import { decodeText } from "../workspace/text.ts";
import { say } from "./yaml/messages.ts";
import { type Fault, type ListLimits, parseWithinLimits } from "./yaml/parse.ts";

export const FAULTS_SHOWN = 20;
const FLAWS_SHOWN = 10;
const MAX_ALIASES = 5_000;
/** Characters, counted as if every alias were written out. A value counts for some more, as it costs more. */
const MAX_EXPANDED_SIZE = 4_000_000;
const VALUE_SIZE = 5;

const SYNTAX_FAULTS: Partial<Record<ErrorCode, `yaml.${"tab" | "backslash" | "needs_quotes"}`>> = {
  TAB_AS_INDENT: "yaml.tab",
  BAD_DQ_ESCAPE: "yaml.backslash",
  TAG_RESOLVE_FAILED: "yaml.needs_quotes",
  BAD_SCALAR_START: "yaml.needs_quotes",
  BAD_ALIAS: "yaml.needs_quotes",
};

const PASTE_MISTAKES: [RegExp, Message][] = [
  [/^```/, say("yaml.markdown_fence")],
  [/\u00a0/, say("yaml.no_break_space")],
];

const WRONG_TYPES: Record<string, Message> = {
  array: say("yaml.not_list"),
  object: say("yaml.not_mapping"),
  string: say("yaml.not_string"),
  boolean: say("yaml.not_boolean"),
  number: say("yaml.not_number"),
};

/** Something wrong with the value at `path`. */
export interface Flaw {
  path: (string | number)[];
  message: Message;
}

interface Options<T> {
  /** The name that messages give the input. */
  file: string;
  /** Looks for what the schema cannot see. It runs only on a value that fits the schema. */
  check?: (value: T) => Flaw[];
  lists?: ListLimits;
}

/**
 * Reads YAML as people save it. `source` is its text, without a BOM and with \n for line ends.
 * A failure is a Problem whose `faults` each have a `file`, a `line` and a `fault`.
 */
export function readYaml<T>(
  input: Uint8Array | string,
  schema: z.ZodType<T>,
  { file, check, lists = {} }: Options<T>,
): { value: T; source: string } {
  const lineCounter = new LineCounter();
  const refusal = (faults: Fault[]): Problem => {
    const lines = faults
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, message }) =>
        say("yaml.on_line", { file, line: lineCounter.linePos(offset).line || 1, fault: onOneLine(message) }),
      );
    const distinct = [...new Map(lines.map((line) => [line.text, line])).values()];
    return new Problem("invalid", say("yaml.invalid", { faults: distinct.slice(0, FAULTS_SHOWN) }));
  };
  const refuse = (message: Message, offset = 0): never => {
    throw refusal([{ offset, message }]);
  };

  const source = decode(input) ?? refuse(say("yaml.not_text"));
  const documents = parseWithinLimits(source, lineCounter, lists);
  if (!Array.isArray(documents)) throw refusal([documents]);
  const [first, second] = documents.filter(hasContent);
  const document = first ?? refuse(say("yaml.empty"));
  const syntax = syntaxFaults(document, source);
  if (syntax.length > 0) throw refusal(syntax);
  if (second) refuse(say("yaml.second_document"), second.range[0]);
  const structure = structureFaults(document);
  if (structure.length > 0) throw refusal(structure);

  let given: unknown;
  try {
    given = withoutAnchorHolders(document.toJS({ maxAliasCount: -1 }));
  } catch (error) {
    refuse(say("yaml.bad_merge", { said: messageOf(error) }));
  }
  const parsed = schema.safeParse(given, { reportInput: true });
  if (parsed.success && sharesNoKey(given, parsed.data)) {
    refuse(say("yaml.nothing_known"));
  }
  const flaws = parsed.success ? (check?.(parsed.data) ?? []) : parsed.error.issues.flatMap(flawsOf);
  if (parsed.success && flaws.length === 0) return { value: parsed.data, source };
  throw refusal(
    flaws
      .slice(0, FAULTS_SHOWN)
      .map((flaw) => ({ offset: offsetOf(document, flaw.path), message: sayFlaw(flaw) })),
  );
}

/** A flaw with its place, such as "elements.0.kind: is missing". */
function sayFlaw({ path, message: fault }: Flaw): Message {
  return path.length > 0
    ? sayOfInput("input.field", { field: path.join("."), fault })
    : say("yaml.whole_file", { fault });
}

/** For a value that did not come as a file. */
export function assertFlawless(flaws: Flaw[]): void {
  const faults = flaws.slice(0, FLAWS_SHOWN).map(sayFlaw);
  if (faults.length > 0) throw new Problem("invalid", sayOfInput("input.invalid", { faults }));
}

/** A fault quotes the file, whose keys and values can be huge or hold line ends. */
function onOneLine(param: Param): Param {
  return mapText(param, (text) => clip(text, 500).replace(/[\p{Cc}\u2028\u2029]+/gu, " "));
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
  return errors
    .concat(warnings)
    .slice(0, 1)
    .map(({ code, message, pos: [offset] }) => {
      const line = source.slice(source.lastIndexOf("\n", offset) + 1).split("\n", 1)[0] ?? "";
      const pasted = PASTE_MISTAKES.find(([sign]) => sign.test(line))?.[1];
      return { offset, message: pasted ?? say(SYNTAX_FAULTS[code] ?? "yaml.syntax", { said: message }) };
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
    const report = (message: Message): void => void faults.push({ offset: startOf(node), message });
    if (isAlias(node)) {
      if (!anchorSizes.has(node.source)) report(say("yaml.no_anchor", { name: node.source }));
      size += ++aliases > MAX_ALIASES ? Infinity : (anchorSizes.get(node.source) ?? 0);
      if (size > MAX_EXPANDED_SIZE) report(say("yaml.too_many_aliases"));
      return;
    }
    if (node.anchor) anchorSizes.delete(node.anchor);
    size += VALUE_SIZE + (isScalar(node) ? String(node.value).length : 0);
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
    message: say("yaml.repeated_key", { key: key.source ?? "" }),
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

function flawsOf(issue: z.core.$ZodIssue): Flaw[] {
  const path = issue.path.filter((part) => typeof part !== "symbol");
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...path, key], message: say("yaml.unknown_key") }));
  }
  if (issue.code !== "invalid_type") return [{ path, message: faultOf(issue) }];
  if (issue.input === undefined) return [{ path, message: say("yaml.missing") }];
  if (issue.input === null) return [{ path, message: say("yaml.no_value") }];
  return [{ path, message: WRONG_TYPES[issue.expected] ?? faultOf(issue) }];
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
