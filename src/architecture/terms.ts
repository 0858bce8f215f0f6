const STOP_WORDS = new Set(
  `a about add after all also an and any are as at be been before but by can could did do does fix for from had has
  have how i if in into is it its make me more must my new no not now of on one only or our out please should so
  some than that the their them then there these they this those to too up us use was we were what when where
  which while who why will with would you your`.split(/\s+/),
);

/** Scripts that put no spaces between words are searched by the character. */
const WORD = /[\u3040-\u9fff]|[^\P{L}\u3040-\u9fff]+\d*|\d+/gu;

/** The words of a text that are worth searching for, each once, in a form that its inflections share. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const word of plainOf(text).match(WORD) ?? []) if (!STOP_WORDS.has(word)) terms.add(stemOf(word));
  return terms;
}

/** Without accents or capitals. */
export function plainOf(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Rough, and enough to join invoice, invoices and invoicing, or retry and retries. */
function stemOf(word: string): string {
  const stem = word.replace(/(?:ings?|ie[sd]|e[sd]|[ey]|(?<!s)s)$/, "");
  return stem.length < 3 ? word : stem;
}
