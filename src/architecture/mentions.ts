import type { Architecture, Element } from "../protocol/architecture.ts";
import { derived, groupBy } from "../protocol/derived.ts";
import { claimOn } from "./model.ts";

const LONGEST_NAME_WORDS = 8;
const LONGEST_PATH_CHARS = 1_024;

/** A link, or a word with whatever is joined to it: billing-api, user_id, src/app.ts. */
const TOKEN = /https?:\/\/\S+|[\p{L}\p{M}\p{N}_./\\-]+/gu;
const CLAUSE_END = /[\n,;!?]|[.:]\s/;
const PATH_LIKE = /\/|\.\p{L}/u;

/** Words that a task uses in passing, and that also make likely names for a folder. */
const COMMON_WORDS = new Set(
  `access action agent app application base branch bug build call case change check class client code command
  comment commit common config content context control copy core data default error event example export feature
  field file filter fix form format function handle help helper import index input item job lib library line link
  list load log main message model module move name new note open option order output package page part path plan
  process project read remove report request result review rule run save script search service set setting share
  shared source src start state status step store support system task test text time tool type update use user
  util value version view work write`.split(/\s+/),
);
const MARKED_BEFORE = /(?:[`"“‘]|\b(?:component|container|element|folder|module|package) )$/i;
const MARKED_AFTER = /^ (?:component|container|directory|element|folder|layer|module|package|service)\b/i;
const MID_SENTENCE = /[\p{Ll},] $/u;

export interface Mention {
  /** Several when they share the name. */
  elements: readonly Element[];
  /** The word is common, and nothing shows that it is meant as a name. */
  isPassing: boolean;
  offset: number;
}

interface Token {
  text: string;
  start: number;
  end: number;
}

const namesOf = derived(({ elements }: Architecture) => {
  const byName = groupBy(elements, ({ id, name }) => [keyOf(id), keyOf(name)]);
  return { byName, firstWords: new Set([...byName.keys()].map((name) => name.split(" ", 1)[0])) };
});

/** The elements whose id or name this is, whatever its case and punctuation. */
export function elementsNamed(model: Architecture, name: string): readonly Element[] {
  const key = keyOf(name);
  return (key && namesOf(model).byName.get(key)) || [];
}

/** Where a text gives an element's id, its name or a path under it. "Billing API" is not also "API". */
export function mentionsIn(model: Architecture, text: string): Mention[] {
  const tokens = tokensOf(text);
  const mentions: Mention[] = [];
  let consumed = 0;
  for (const [at, token] of tokens.entries()) {
    if (token.start < consumed) continue;
    const owner = ownerOfPath(model, token.text);
    const name = owner ? undefined : nameAt(model, text, tokens.slice(at, at + LONGEST_NAME_WORDS));
    if (owner) mentions.push({ elements: [owner], isPassing: false, offset: token.start });
    if (name) {
      const isPassing = isPassingWord(text, token.start, name.end);
      mentions.push({ elements: name.elements, isPassing, offset: token.start });
      consumed = name.end;
    }
  }
  return mentions;
}

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)]
    .filter(
      ([token]) =>
        token.length <= LONGEST_PATH_CHARS && /[\p{L}\p{N}]/u.test(token) && !token.includes("://"),
    )
    .map(({ 0: token, index }) => {
      const word = token.replace(/\.+$/, "");
      return { text: word, start: index, end: index + word.length };
    });
}

function ownerOfPath(model: Architecture, token: string): Element | undefined {
  const written = token.replaceAll("\\", "/");
  if (!PATH_LIKE.test(written)) return undefined;
  const claim = claimOn(model, written.replace(/^\.?\/|\/$/g, ""));
  // A pattern that takes everything would also take "and/or" and "e.g".
  return claim?.weight ? claim.element : undefined;
}

/** The longest name that starts at the first of these tokens and stays within a clause. */
function nameAt(
  model: Architecture,
  text: string,
  tokens: Token[],
): { elements: readonly Element[]; end: number } | undefined {
  const [first] = tokens;
  if (!first || !namesOf(model).firstWords.has(keyOf(first.text).split(" ", 1)[0])) return undefined;
  for (const { end } of tokens.toReversed()) {
    const phrase = text.slice(first.start, end);
    const elements = CLAUSE_END.test(phrase) ? [] : elementsNamed(model, phrase);
    if (elements.length > 0) return { elements, end };
  }
  return undefined;
}

function isPassingWord(text: string, start: number, end: number): boolean {
  const word = text.slice(start, end);
  const key = keyOf(word);
  const isCommon =
    /^(?:.|\d+)$/.test(key) || COMMON_WORDS.has(key) || COMMON_WORDS.has(key.replace(/s$/, ""));
  const before = text.slice(Math.max(0, start - 12), start);
  const isMarked =
    MARKED_BEFORE.test(before) ||
    MARKED_AFTER.test(text.slice(end, end + 12)) ||
    (MID_SENTENCE.test(before) && /^\p{Lu}/u.test(word) && word !== "I");
  return isCommon && !isMarked;
}

function keyOf(name: string): string {
  return (
    name
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join(" ");
}
