/** An escape, a class, a counted repeat, the opening of a group, or one character, in RE2's syntax. */
const TOKEN =
  /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|\(\?[\w-]*[:)]|\(\?P?<\w+>|./gsu;
const QUANTIFIER = /^(?:[*+?]|\{\d.*)$/;
const LITERAL = /^(?:(?![\\.^$|()[*+?])[ -~]|\\[ -/:-@[-`{-~])$/;

/**
 * A Perl pattern that the bytes of a file must match for `pattern` to match its text, in any encoding
 * we read. It is only ASCII words, so it cannot backtrack. Undefined when the pattern requires no word.
 */
export function prefilter(pattern: string): string | undefined {
  if (pattern.includes("\\Q")) return undefined;
  const tokens = pattern.match(TOKEN) ?? [];
  const ignoresCase = tokens.some((token) => /^\(\?\w*i/.test(token));
  // A flag in mid-pattern is no atom: a quantifier after it belongs to what came before.
  const words = requiredWords(tokens.filter((token) => !/^\(\?[\w-]*\)$/.test(token)));
  if (words.length === 0) return undefined;
  // The optional NUL between letters finds UTF-16 too.
  const spell = (word: string): string =>
    [...Buffer.from(word)].map((byte) => `\\x${byte.toString(16)}`).join("\\x00?");
  return `${ignoresCase ? "(?i)" : ""}${words.map(spell).join("|")}`;
}

/** Consumes tokens up to the end of the group. Every match holds one of the words; none means no promise. */
function requiredWords(tokens: string[]): string[] {
  const branches: string[][] = [];
  let best: string[] = [];
  let run = "";
  const offer = (words: string[]): void => {
    if (strength(words) > strength(best)) best = words;
  };

  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    const group = token.startsWith("(") ? requiredWords(tokens) : [];
    const isRepeated = QUANTIFIER.test(tokens[0] ?? "");
    run = LITERAL.test(token) && !isRepeated ? run + token.slice(-1) : "";
    if (!isRepeated) offer(run === "" ? group : [run]);
    if (token === "|") {
      branches.push(best);
      best = [];
    }
  }
  branches.push(best);
  return branches.some((words) => words.length === 0) ? [] : branches.flat();
}

function strength(words: string[]): number {
  return words.length === 0 ? 0 : Math.min(...words.map(({ length }) => length));
}
