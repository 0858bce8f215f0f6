import { escapeQuickActions } from "../forges/text.ts";
import { clip } from "../protocol/clip.ts";
import { GAP, replaceInProse } from "./markdown.ts";

// What a model wrote is published for people to read. No forge, bot or CI may take it for an order.

/** Far more than is published, and little enough to search for the end of each opening tag. */
const READ_CHARS = 40_000;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const THOUGHT = "think|thinking|thought|reasoning|analysis|scratchpad|reflection";
const TAG = `(?:\\w+:)?(?:${THOUGHT}|tool_calls?|tool_use|tool_response|function_calls|function|invoke)`;
const END = "(?![\\s\\S])";
const NOT_FOR_READERS = anyOf(
  /<!--[\s\S]*?-->\n?/,
  new RegExp(`<(?<tag>${TAG})(?:[ =][^<>\\n]*)?>[\\s\\S]*?</\\k<tag>>`),
  // A block that was cut off. In the middle of a line, its tag is only being talked about.
  new RegExp(`^<${TAG}(?:[ =][^<>\\n]*)?>[\\s\\S]*`),
  // The rest of a call, which ran on into one of its arguments.
  /(?:<\/\w+>\s*|(?<!\w ))<parameter(?: name)?=[\s\S]*|<\/(?:parameter|invoke)>/,
  /\[THINK\][\s\S]*?\[\/THINK\]|◁think▷[\s\S]*?◁\/think▷|^(?:\[THINK\]|◁think▷)[\s\S]*|\[TOOL_CALLS\][\s\S]*/,
  new RegExp(`<\\|channel\\|>(?:analysis|commentary)[\\s\\S]*?(?:<\\|(?:end|call)\\|>|${END})`),
  /<[|｜]tool[_▁]calls?(?:_section)?[_▁]begin[|｜]>[\s\S]*/,
  /<\|(?:start|channel)\|>\w*|<[|｜][\w▁]+[|｜]>/,
);
/** Some servers put the opening tag in the prompt, so that the reply has only the closing one. */
const THOUGHT_ENDS = new RegExp(`(?<! )</(?:${THOUGHT})>|</(?:${THOUGHT})>$`);

/** Without reasoning, tool markup and HTML comments, such as a template's. Code stays as it is. */
export function forReaders(text: string): string {
  const shown = replaceInProse(
    clip(text, READ_CHARS).replace(/[^\P{Cc}\n\t]/gu, ""),
    NOT_FOR_READERS,
    () => "",
  );
  const parts = replaceInProse(shown, THOUGHT_ENDS, () => "\0").split("\0");
  return parts.findLast((part) => part.trim())?.trim() ?? "";
}

const ISSUE = /(?:[\w./-]*[#!]|GH-|https?:\/\/\S+?\/(?:issues|pulls?|work_items)\/)\d+/gi;
/** The keywords of GitHub, GitLab, Gitea and Bitbucket, and the issues that follow one. */
const CLOSING = new RegExp(
  `(?<![a-z])((?:clos|resolv)(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|(?:implement|reopen)(?:s|ed|ing)?)([\\s:*_]+(?:(?:issues?|bug|ticket) +)?)(${ISSUE.source}(?:[ ,]*(?:and +)?(?:issues? +)?${ISSUE.source})*)`,
  "gi",
);
const QUOTED_LINE = /^[ \t]*>.*/gm;
const SKIPS_CI =
  /\[(?=[ \t]*(?:(?:skip|no)[ _-]\w+|\w+[ _-]skip)[ \t]*\])|\*(?=NO_CI\*)|skip(?=-checks\s*:)/gi;
const CREDIT = /-(?=by:)(?<=^[ \t]*[a-z-]+)/gim;
const MENTION = /(?<![a-z\d])@(?=[\w{"])/gi;

/** For a title or a commit's message, in which a forge knows no code. An issue is closed only if the task says so too. */
export function inertText(text: string, task: string): string {
  return withoutOrders(text, task).replace(MENTION, `@${GAP}`);
}

export function inertMarkdown(markdown: string, task: string): string {
  const quiet = replaceInProse(withoutOrders(markdown, task), MENTION, () => `@${GAP}`);
  return replaceInProse(quiet, /^[ \t]*\/\S*/, escapeQuickActions);
}

/** These count even in code, since a squash merge makes a commit's message of the description. */
function withoutOrders(text: string, task: string): string {
  const issuesIn = (list = ""): string[] => list.match(ISSUE) ?? [];
  const ownWords = task.replace(QUOTED_LINE, "");
  const asked = [...ownWords.matchAll(CLOSING)].flatMap((closing) => issuesIn(closing[3]));
  return text
    .replace(CLOSING, (whole, keyword, space, list) =>
      issuesIn(list).every((issue) => asked.includes(issue)) ? whole : `${keyword}${space}(${list})`,
    )
    .replace(SKIPS_CI, `$&${GAP}`)
    .replace(CREDIT, `$&${GAP}`);
}
