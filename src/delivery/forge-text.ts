import { stripVTControlCharacters } from "node:util";
import type { ReviewComment } from "../forges/forge.ts";
import { maskSecrets } from "../guard/secrets.ts";
import { clip } from "../protocol/clip.ts";
import type { Discussion, Topic } from "../protocol/run/sources.ts";
import { clipWithCount } from "../workspace/output.ts";
import { replaceInProse } from "./markdown.ts";

// Anyone may have written what comes from a forge. It is masked before it is cut or escaped, either of which would
// hide a secret from the mask.

const BODY_CHARS = 16_000;
const REMARK_CHARS = 4_000;
const REMARKS_CHARS = 20_000;
const MOST_REMARKS = 100;
export const LABEL_CHARS = 300;
/** Little enough to search for the end of each code span. */
const SEARCHED_CHARS = 40_000;

/** The forge's page does not show these, so whoever starts a run has not read them. */
const HTML_COMMENT = /<!--[\s\S]*?(?:-->|(?![\s\S]))/;
const UNSEEN_LETTERS = /[\u{E0000}-\u{E007F}]/gu;

/** With one kind of line ending, and nothing that a terminal obeys. */
export function printable(text: string): string {
  return maskSecrets(
    stripVTControlCharacters(text)
      .replace(/\r\n|[\r\u0085\u2028\u2029]/g, "\n")
      .replace(/[^\P{Cc}\n\t]/gu, "")
      .replace(UNSEEN_LETTERS, "")
      .toWellFormed(),
  ).trim();
}

/** A name or a title, on one line. */
export function label(text: string): string {
  return clip(printable(text).replace(/\s+/g, " "), LABEL_CHARS);
}

/** No line of it can pose as a heading, or as the end of the quotation. */
export function blockquote(text: string, indent = ""): string {
  return text.replace(/^/gm, `${indent}> `);
}

/** Such as `src/a.ts:4 (removed line)`. */
export function whereOf({ path, line, removed }: NonNullable<ReviewComment["place"]>): string {
  const file = /^[\w.][\w./@+-]*$/.test(path)
    ? clip(path, LABEL_CHARS)
    : JSON.stringify(clip(printable(path), LABEL_CHARS));
  return line ? `${file}:${line}${removed ? " (removed line)" : ""}` : file;
}

/** Keeps the latest comments, which tend to settle what the earlier ones argue about. */
export function discussionOf(
  { number, url, title, body }: Topic & { body: string },
  comments: readonly ReviewComment[],
): Discussion {
  const remarks: Discussion["remarks"] = [];
  let room = REMARKS_CHARS;
  for (const { author, place, body } of comments.slice(-MOST_REMARKS).reverse()) {
    const remark = {
      author: label(author.name),
      where: place && whereOf(place),
      body: shown(body, REMARK_CHARS),
    };
    room -= remark.body.length;
    if (room < 0) break;
    remarks.unshift(remark);
  }
  const leftOut = comments.length - remarks.length;
  return { number, url, title: label(title), body: shown(body, BODY_CHARS), remarks, leftOut };
}

function shown(markdown: string, limit: number): string {
  const text = printable(markdown);
  const start = replaceInProse(text.slice(0, SEARCHED_CHARS), HTML_COMMENT, () => "[HTML comment left out]");
  const kept = Math.min(limit, start.length);
  return clipWithCount(start + text.slice(SEARCHED_CHARS), kept);
}
