/** Controls, and the marks that turn the direction of text, which can make code read as it does not run. */
const INVISIBLE = /(?!\t)[\p{Cc}\u200B\u202A-\u202E\u2066-\u2069]/gu;

/** Spells out the characters that a reviewer could not otherwise see. */
export function visible(text: string): string {
  return text.replace(
    INVISIBLE,
    (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}
