/** Shortens text to at most `limit` code units, without splitting a character. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function firstLine(text: string, limit: number): string {
  return clip(text.trim().split(/[\r\n]/, 1)[0] ?? "", limit);
}
