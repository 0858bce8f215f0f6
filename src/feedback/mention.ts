/** Not part of an address, and not the start of another name such as `@ridealong-ci` or `@ridealong/team`. */
const MENTION = /(?<![\p{L}\p{N}_@/.-])@ridealong(?![\p{L}\p{N}_@/-]|\.[\p{L}\p{N}])/iu;
/** `>>>` fences a quotation on GitLab. */
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,}|>{3,}(?=\s*$))/;
const HTML_ASIDE = /<!--[\s\S]*?(?:-->|$)|<blockquote\b[\s\S]*?(?:<\/blockquote>|$)/gi;
const CODE_SPAN = /``.*?``|`[^`]*`/g;
/** More than a person writes in one comment. It bounds the work that a stranger can cause. */
const SEARCHED_CHARS = 20_000;

/** Whether a comment's author addresses Ridealong in their own words, and not in a quotation or in code. */
export function mentionsRidealong(body: string): boolean {
  const prose = outsideFences(body.slice(0, SEARCHED_CHARS))
    .filter((line) => !line.trimStart().startsWith(">"))
    .map((line) => line.replace(CODE_SPAN, " "));
  return MENTION.test(prose.join("\n").replace(HTML_ASIDE, " "));
}

function outsideFences(markdown: string): string[] {
  const lines: string[] = [];
  let open: string | undefined;
  for (const line of markdown.split(/\r\n?|\n/)) {
    const fence = FENCE.exec(line)?.[1];
    if (open) open = fence?.startsWith(open) ? undefined : open;
    else if (fence) open = fence;
    else lines.push(line);
  }
  return lines;
}
