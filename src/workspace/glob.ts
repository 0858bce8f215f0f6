import { RE2JS } from "re2js";

const TOKEN = /\\.|(?<=^|\/)\*{2,}(?:\/|$)|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|./gsu;

export type Matcher = (path: string) => boolean;

/**
 * A glob as git reads it: one with no slash matches a name at any depth. It runs on RE2, because the globs
 * come from models and repositories, and "*a*a*a*a*a*a*b" stalls the libraries that backtrack.
 * Undefined when the glob is malformed.
 */
export function compileGlob(glob: string, { braces }: { braces: boolean }): Matcher | undefined {
  let depth = 0;
  const translate = (token: string): string => {
    if (braces && token === "{") {
      depth++;
      return "(?:";
    }
    if (depth > 0 && token === "}") {
      depth--;
      return ")";
    }
    return depth > 0 && token === "," ? "|" : translateWildcard(token);
  };
  const body = (glob.replace(/^\//, "").match(TOKEN) ?? []).map(translate).join("");
  try {
    const pattern = RE2JS.compile(body, RE2JS.DOTALL);
    return glob.includes("/")
      ? (path) => pattern.testExact(path)
      : (path) => pattern.testExact(path.slice(path.lastIndexOf("/") + 1));
  } catch {
    return undefined;
  }
}

function translateWildcard(token: string): string {
  if (token === "?") return "[^/]";
  if (/^\*{2,}\/$/.test(token)) return "(?:.*/)?";
  if (token.startsWith("*")) return token === "*" ? "[^/]*" : ".*";
  if (token.startsWith("[") && token.length > 1) {
    return token
      .replace(/\\(\w)/g, "$1")
      .replace(/^\[[!^](.*)\]$/s, (_, set) => `[^${set.replace(/-$/, "\\-")}/]`);
  }
  return RE2JS.quote(token.replace(/^\\(?=.)/s, ""));
}
