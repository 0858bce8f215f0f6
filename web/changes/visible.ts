/** Controls, marks that turn the direction of text, and unseen line ends. Each can make code read as it does not run. */
const INVISIBLE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u200B\u2028\u2029]/gu;

/** Spells out the characters that a reviewer could not otherwise see. */
export function visible(text: string): string {
  return text.replace(
    INVISIBLE,
    (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}
