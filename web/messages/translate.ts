/**
 * The server's texts in another language, keyed by their English with {0}, {1}… for the values. In a
 * translation, {0} is a value as it came, {0, number} a number, {0, words} more of the server's words,
 * and {0, list} several such, between semicolons.
 */
export type Catalogue = Record<string, string>;

interface Entry {
  parts: string[];
  translation: string;
}

/** A translation, and how many characters of the server's English it accounts for. */
interface Reading {
  text: string;
  known: number;
}

const HOLE = /\{(\d)(?:, (\w+))?\}/g;
const BETWEEN_SENTENCES = /(?<=\.) (?=[A-Z])/g;
/** The lines and fields that a fault is about, as in "rules.yaml:3: name: is missing". */
const LABEL = /^\S{1,200}: /;
const BETWEEN_FAULTS = /(\n|; )(?=\S{1,200}: )/;
/** Each piece of a message takes linear time, so limits on the pieces keep the whole linear. */
const MOST_PIECES = 200;
const MOST_SENTENCES = 8;

/** The fixed parts of a key, around its holes. */
export function partsOf(key: string): string[] {
  return key.split(/\{\d\}/);
}

/** The values between the parts, if the text is made of them. It never backtracks. */
export function valuesIn(text: string, parts: readonly string[]): string[] | undefined {
  const first = parts[0] ?? "";
  const last = parts.at(-1) ?? "";
  if (parts.length === 1) return text === first ? [] : undefined;
  if (!text.startsWith(first) || !text.endsWith(last)) return undefined;
  const values: string[] = [];
  let from = first.length;
  for (const part of parts.slice(1, -1)) {
    const at = text.indexOf(part, from);
    if (at < 0) return undefined;
    values.push(text.slice(from, at));
    from = at + part.length;
  }
  const end = text.length - last.length;
  return from <= end ? [...values, text.slice(from, end)] : undefined;
}

/** Translates messages. Whatever the catalogue does not know, such as git's own words, stays as it is. */
export function translator(catalogue: Catalogue, language: string): (message: string) => string {
  const entries = Object.entries(catalogue).map(([key, translation]) => ({
    parts: partsOf(key),
    translation,
  }));
  return (message) => {
    const read = reader(entries, language);
    const faults = LABEL.test(message) ? message.split(BETWEEN_FAULTS) : [message];
    return faults.map((fault) => read(fault).text).join("");
  };
}

/** The server joins and nests its sentences, so a text may read several ways. The best leaves the least unknown. */
function reader(entries: Entry[], language: string): (text: string) => Reading {
  const readings = new Map<string, Reading>();
  // "{0} is protected." would also fit the end of something quoted, so it never counts as an added sentence.
  const additions = entries.filter(({ parts }) => parts[0] !== "");

  function read(text: string): Reading {
    const earlier = readings.get(text);
    if (earlier || readings.size >= MOST_PIECES) return earlier ?? asItIs(text);
    readings.set(text, asItIs(text));
    const label = LABEL.exec(text)?.[0];
    const ends = [...text.matchAll(BETWEEN_SENTENCES)].slice(-MOST_SENTENCES).map(({ index }) => index);
    const reading = best([
      ...matches(entries, text),
      ...(label ? [join(asItIs(label), read(text.slice(label.length)))] : []),
      ...ends.flatMap((end) =>
        matches(additions, text.slice(end + 1)).map((last) =>
          join(read(text.slice(0, end)), asItIs(" "), last),
        ),
      ),
    ]);
    // A rule's own advice follows what the Guard found.
    const found = reading ?? best(ends.map((end) => join(read(text.slice(0, end)), asItIs(text.slice(end)))));
    if (found) readings.set(text, found);
    return found ?? asItIs(text);
  }

  function matches(candidates: Entry[], text: string): Reading[] {
    const found: Reading[] = [];
    for (const entry of candidates) {
      const values = valuesIn(text, entry.parts);
      if (values) found.push(fill(entry, values));
    }
    return found;
  }

  function fill({ parts, translation }: Entry, values: string[]): Reading {
    let known = parts.join("").length;
    const inWords = (value: string): string => {
      const inner = read(value.trim());
      known += inner.known;
      return value.replace(value.trim(), () => inner.text);
    };
    const text = translation.replace(HOLE, (_hole, index: string, kind?: string) => {
      const value = values[Number(index)] ?? "";
      if (kind === "number") return inDigitsOf(language, value);
      if (kind === "list") return value.split("; ").map(inWords).join("; ");
      return kind === "words" ? inWords(value) : value;
    });
    return { text, known };
  }

  return read;
}

function asItIs(text: string): Reading {
  return { text, known: 0 };
}

function join(...pieces: Reading[]): Reading {
  return pieces.reduce((a, b) => ({ text: a.text + b.text, known: a.known + b.known }));
}

function best(readings: Reading[]): Reading | undefined {
  return readings.filter(({ known }) => known > 0).sort((a, b) => b.known - a.known)[0];
}

/** "20,000" is twenty in Italian. */
function inDigitsOf(language: string, english: string): string {
  if (!/^-?\d[\d,]*(\.\d+)?$/.test(english)) return english;
  return Number(english.replaceAll(",", "")).toLocaleString(language, { maximumFractionDigits: 20 });
}
