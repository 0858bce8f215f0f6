/** Cuts text at each line's end, and at each comma that is not escaped or within a glob's braces or brackets. */
function partsOf(text: string): string[] {
  return text.split("\n").flatMap((line) => {
    const parts: string[] = [];
    let part = "";
    let depth = 0;
    for (const [token] of line.matchAll(/\\.|\[[^\]/]*\]|./gsu)) {
      if (token === "," && depth === 0) {
        parts.push(part);
        part = "";
        continue;
      }
      if (token === "{") depth++;
      if (token === "}" && depth > 0) depth--;
      part += token;
    }
    return [...parts, part];
  });
}

/** The paths or globs in what someone typed. `\,` is a comma in a name. */
export function pathsIn(text: string): string[] {
  return partsOf(text)
    .map((part) => (part.includes("{") ? part : part.replaceAll("\\,", ",")).trim())
    .filter(Boolean);
}

export function hasSeparator(text: string): boolean {
  return partsOf(text).length > 1;
}

/** A path as it must be typed to stay one path. */
export function asTyped(path: string): string {
  return partsOf(path).join("\\,");
}
