import { RE2JS } from "re2js";
import { messageOf, Problem } from "../../protocol/problem.ts";

const PATTERN_CHARS = 1_000;
const PROGRAM_SIZE = 3_000;
const WINDOW = 8_000;
const OVERLAP = 2_000;

/** Yields one answer for each stretch of the line: where the match is, or undefined for none. */
export type LineMatcher = (line: string) => Iterable<number | undefined>;

/**
 * RE2 takes linear time, but a line of megabytes is still too long for one go. It is tried in overlapping
 * windows, between which the caller can let other work run.
 */
export function compileLineMatcher(pattern: string): LineMatcher {
  const whole = compile(pattern);
  // Asking for a character beside the match keeps ^, $ and \b from matching at a window's edge.
  const windowed = new Map<string, RE2JS>();
  const inWindow = (isFirst: boolean, isLast: boolean): RE2JS => {
    const source = `${isFirst ? "" : "(?s:.)"}(?:${pattern})${isLast ? "" : "(?s:.)"}`;
    const compiled = windowed.get(source) ?? compile(source);
    windowed.set(source, compiled);
    return compiled;
  };

  return function* (line) {
    for (let start = 0; ; start += WINDOW - OVERLAP) {
      const isLast = start + WINDOW >= line.length;
      const regex = start === 0 && isLast ? whole : inWindow(start === 0, isLast);
      const window = line.slice(start, start + WINDOW);
      const matcher = regex.test(window) ? regex.matcher(window) : undefined;
      yield matcher?.find() ? start + matcher.start() : undefined;
      if (isLast) return;
    }
  };
}

function compile(pattern: string): RE2JS {
  const refusal = (reason: string): Problem =>
    new Problem("invalid", `The pattern cannot be used: ${reason}`);
  if (pattern === "") throw refusal("it is empty. Give the text to look for.");
  if (pattern.length > PATTERN_CHARS) throw refusal("it is too long. Search for a shorter part.");
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(pattern);
  } catch (error) {
    throw refusal(
      `${messageOf(error)}. It is an RE2 regular expression, with no look-around or back-references. Put a backslash before ( [ { . * + ? to mean the character itself.`,
    );
  }
  if (regex.programSize() > PROGRAM_SIZE) throw refusal("it repeats too much. Use smaller counts.");
  return regex;
}
