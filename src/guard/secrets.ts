import type { Message } from "../protocol/message.ts";
import { decodeText } from "../workspace/text.ts";
import { say } from "./messages.ts";
import { FORMATS } from "./secret-formats.ts";

export const MASK = "[secret]";

const SHORTEST_VALUE = 6;
const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** How far a key's next line may be: room for headers, quotes, line numbers and file names. */
const KEY_GAP_CHARS = 250;
const KEY_LINE_CHARS = 48;
const LINE_END = /^[ \t"'`,;+]{0,8}(?:[\r\n]|\\+[nr]|-----END|$)/;
/** More than any format needs, after a secret's first character, to know it for one. */
const TELLING_CHARS = 1_000;

interface Span {
  start: number;
  end: number;
}

interface Secret extends Span {
  /** What it looks like, as a finding says it. */
  kind: Message;
  /** The parts to mask. None holds a line end, a quote or half an escape. */
  spans: Span[];
}

/** In order, leaving out any that lies within another. Linear in the text. */
export function findSecrets(text: string): Secret[] {
  const found = [...privateKeysIn(text), ...formatsIn(text)].sort((a, b) => a.start - b.start);
  let end = 0;
  return found.filter((secret) => {
    if (secret.end <= end) return false;
    end = secret.end;
    return true;
  });
}

/** Replaces what `findSecrets` finds. Lines stay where they are, and JSON stays JSON. */
export function maskSecrets(text: string): string {
  return without(findSecrets(text), text, { start: 0, end: text.length });
}

/**
 * Masks parts of a large text without searching all of it. Only a private key runs over several lines, so
 * a part must begin where a line does.
 */
export function partMasker(text: string): (part: Span) => string {
  const keys = privateKeysIn(text);
  return (part) => {
    const others = formatsIn(text.slice(part.start, part.end + TELLING_CHARS), part.start);
    return without([...keys, ...others], text, part);
  };
}

function without(secrets: readonly Secret[], text: string, part: Span): string {
  const spans = secrets.flatMap((secret) => secret.spans).sort((a, b) => a.start - b.start);
  let masked = "";
  let position = part.start;
  for (const { start, end } of spans) {
    if (start >= position && start < part.end) masked += text.slice(position, start) + MASK;
    if (start < part.end) position = Math.max(position, end);
  }
  return masked + text.slice(position, part.end);
}

/** A file as it may be shown. One with nothing to mask, or with no text, keeps its bytes. */
export function maskContent(bytes: Buffer): Buffer {
  const text = decodeText(bytes);
  const masked = text && maskSecrets(text);
  return masked && masked !== text ? Buffer.from(masked) : bytes;
}

/** The secrets themselves, to know them elsewhere. */
export function valuesIn(text: string): string[] {
  const spans = findSecrets(text).flatMap((secret) => secret.spans);
  return spans
    .map(({ start, end }) => text.slice(start, end))
    .filter(({ length }) => length >= SHORTEST_VALUE);
}

export function valuesInContent(bytes: Buffer): string[] {
  // A slice of a text keeps all of the text in memory, and a clone does not.
  return structuredClone(valuesIn(decodeText(bytes) ?? ""));
}

/** JSON's escapes hide a secret from whatever looks for it, even in arguments too broken to parse. */
export function valuesInJson(json: string): string[] {
  return valuesIn(json.replace(/\\(["\\/]|[nrt])/g, (escaped) => JSON.parse(`"${escaped}"`)));
}

function formatsIn(text: string, offset = 0): Secret[] {
  const secrets: Secret[] = [];
  for (const { regex, mark, kindOf } of FORMATS) {
    if (mark && !mark.test(text)) continue;
    // Not matchAll, which copies the expression for every text.
    regex.lastIndex = 0;
    for (let match = regex.exec(text); match; match = regex.exec(text)) {
      const { groups = {}, indices } = match;
      const kind = kindOf(groups);
      const [start = 0, end = 0] = indices?.groups?.secret?.map((index) => offset + index) ?? [];
      if (kind) secrets.push({ kind, start, end, spans: [{ start, end }] });
    }
  }
  return secrets;
}

/** A header alone is no secret: code that reads keys has to mention it. */
function privateKeysIn(text: string): Secret[] {
  return [...text.matchAll(KEY_HEADER)].flatMap(({ 0: header, index }) => {
    const spans = keyBody(text, index + header.length);
    const end = spans.at(-1)?.end;
    return end ? [{ kind: say("finding.secret.private_key"), start: index, end, spans }] : [];
  });
}

/** The runs of base64 after a header, however they are quoted, up to the footer or to where they stop. */
function keyBody(text: string, from: number): Span[] {
  const tokens = /(?<marker>-----(?:BEGIN|END))|\\[nrt]|(?<run>(?:[A-Za-z0-9+/=]|\\\/){1,4096})/g;
  tokens.lastIndex = from;
  const spans: Span[] = [];
  let isAdjacent = true;
  for (let token = tokens.exec(text); token && !token.groups?.marker; token = tokens.exec(text)) {
    if (token.index - (spans.at(-1)?.end ?? from) > KEY_GAP_CHARS) break;
    const run = token.groups?.run ?? "";
    if (!/[A-Za-z]/.test(run)) continue;
    const end = tokens.lastIndex;
    const isFullLine = run.length >= KEY_LINE_CHARS && /[A-Z]/.test(run) && /[a-z]/.test(run);
    const isShortLine: boolean =
      (isAdjacent || (spans.length > 0 && isLastLine(run, text.slice(end, end + KEY_GAP_CHARS)))) &&
      (spans.length > 0 || run.length >= 16 || (end === text.length && /^(?:M|b3)/.test(run))) &&
      LINE_END.test(text.slice(end, end + 20));
    isAdjacent = isFullLine || isShortLine;
    if (isAdjacent) spans.push({ start: token.index, end });
  }
  return spans;
}

/** A key's last line is short. Behind a prefix it is known by its padding, or by the footer on the next line. */
function isLastLine(run: string, following: string): boolean {
  return /[^=]={1,2}$/.test(run) || /^[^\n]{0,8}\n[^\n]*-----END/.test(following);
}
