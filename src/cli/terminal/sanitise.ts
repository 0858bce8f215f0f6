/** Control characters but for tabs and line ends, and the marks that reorder or break text. */
const UNSAFE = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out whatever a terminal would obey. The spelling is JSON's, so JSON keeps its meaning. */
export function sanitise(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
