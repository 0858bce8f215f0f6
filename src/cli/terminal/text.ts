export type Tone = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Colour travels beside the text, so that the text can be sanitised last, in one place. */
export type Span = string | { tone: Tone; text: string };
export type Line = Span | Span[];

export function toned(tone: Tone, text: string): Span {
  return { tone, text };
}

/** For a title or a path, which must not pass for a line or a column of its own. */
export function oneLine(text: string): string {
  return text.replace(/\s*[\t\r\n]\s*/g, " ").trim();
}

/** Sets someone's words off from the command's own. */
export function indented(text: string, width = 2): string {
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => line && " ".repeat(width) + line)
    .join("\n");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
