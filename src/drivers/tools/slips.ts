import { forEachInTurns } from "../../git/turns.ts";
import { MASK } from "../../guard/secrets.ts";
import { clip } from "../../protocol/clip.ts";
import type { Message } from "../../protocol/message.ts";
import { filesOf } from "../../protocol/run/changes.ts";
import type { RunState } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import type { Files } from "../../review/work.ts";
import { compare } from "../../workspace/changes.ts";
import { NOTES, numbered } from "../../workspace/output.ts";
import { rangesOf } from "../../workspace/page.ts";
import { decodeText, splitLines, toLf } from "../../workspace/text.ts";
import type { Change } from "../../workspace/types.ts";
import type { Conversation } from "../conversation.ts";
import { say } from "../messages.ts";
import { CARRIED } from "../prompts/results.ts";
import { knownLines } from "./seen.ts";

// The ways in which a model spoils a file without meaning to: it drops what it never read, or saves what it was shown
// around the text.

const SMALL_FILE_LINES = 20;
const RANGES_NAMED = 10;
const NUMBERED = /^│?\d+\|/;
/** The tools whose results are the text of files, with Ridealong's additions. */
const VIEWS = new Set(["read_file", "search_files", "list_files", "show_diff"]);

interface Slip {
  said: Message;
  /** It may be meant, so the same call in a later reply goes through. */
  mayBeMeant?: boolean;
}

interface Scene {
  conversation: Conversation;
  files: Files;
  state: RunState;
  call: CallRef;
}

/** What a change drops by replacing a whole file, or one that the agent deleted. */
export async function lossesIn(change: Change, { conversation, files, state, call }: Scene): Promise<Slip[]> {
  const { path } = change;
  const isNew = !change.before || change.from !== undefined;
  if (!isNew && change.deletions === 0) return [];
  const history =
    filesOf(state.writes)
      .find((file) => file.path === path)
      ?.writes.filter(({ blocked }) => !blocked) ?? [];
  const last = history.at(-1);
  const deleted =
    isNew && last?.cause === "call" && !last.after ? await files.readContent(last.before) : null;
  if (isNew && !deleted) return [];

  const replacement = deleted ? await compare(path, deleted, change.after) : change;
  const [before, after] = [linesOf(replacement.before), linesOf(replacement.after)];
  const total = before.length;
  if (total <= SMALL_FILE_LINES) return [];
  const dropped = await droppedLines(before, after, replacement);
  const known = knownLines(state, conversation.results, { path, history, call });
  const unread = dropped.map((isDropped, index) => isDropped && !known[index]);
  if (unread.includes(true)) {
    // Other results quote a file too: a search, the hints of an edit that missed.
    const quoted = new Set(
      conversation.results.flatMap(({ seq, seen, text }) =>
        seen || seq > call.reply ? [] : text.split("\n"),
      ),
    );
    const isQuoted = (line: string, number: number): boolean =>
      [numbered(number, line), `${path}:${number}:${line}`, `${path}-${number}-${line}`].some((row) =>
        quoted.has(row),
      );
    await forEachInTurns(before.entries(), ([index, line]) => {
      unread[index] &&= !isQuoted(line, index + 1);
    });
  }

  const count = dropped.filter(Boolean).length;
  const dropsMost = count > total / 2 && after.length < total * 0.75;
  const dropsUnread = unread.includes(true);
  if (deleted && (dropsMost || dropsUnread))
    return [{ said: say("write.replaces_deleted", { path, count, total }), mayBeMeant: true }];
  if (dropsUnread) {
    const ranges = rangesOf(unread).map(([first, end]) => (first === end ? `${first}` : `${first}–${end}`));
    const lines = ranges.length > RANGES_NAMED ? [...ranges.slice(0, RANGES_NAMED), "…"] : ranges;
    return [
      { said: say("write.drops_unread", { path, count: unread.filter(Boolean).length, total, lines }) },
    ];
  }
  return dropsMost
    ? [{ said: say("write.drops_most", { path, count, total, left: after.length }), mayBeMeant: true }]
    : [];
}

/** A line that only moves is not dropped. */
async function droppedLines(
  before: readonly string[],
  after: readonly string[],
  { hunks }: Change,
): Promise<boolean[]> {
  const added = new Map<string, number>();
  const isDropped = before.map(() => false);
  for (const { oldStart, oldLines } of hunks) isDropped.fill(true, oldStart - 1, oldStart - 1 + oldLines);
  await forEachInTurns(
    hunks.flatMap(({ newStart, newLines }) => after.slice(newStart - 1, newStart - 1 + newLines)),
    (line) => added.set(line, (added.get(line) ?? 0) + 1),
  );
  await forEachInTurns(before.entries(), ([index, line]) => {
    if (!isDropped[index]) return;
    const left = added.get(line) ?? 0;
    added.set(line, left - 1);
    isDropped[index] = left <= 0;
  });
  return isDropped;
}

/**
 * What `typed` holds that Ridealong added to what it showed. It must have been shown in this conversation and be new
 * to the file, since the same shapes turn up in honest text.
 */
export function additionsIn(
  typed: string,
  change: Change,
  { opening, results, messages }: Conversation,
): Slip[] {
  if (!/^│?\d+\||\.\]|… \[/m.test(typed) && !typed.includes(MASK)) return [];
  const { path } = change;
  const [before, lines] = [linesOf(change.before), splitLines(toLf(typed))];
  const old = before.join("\n");
  // History has the same additions, but unlike a view it is masked.
  const views = results
    .filter(({ tool, guides }) => VIEWS.has(tool) || tool === "read_history" || guides)
    .map(({ text }) => text);
  const shown = [...(opening.latest ?? []), ...views].join("\n").replaceAll(`\n${CARRIED}`, "\n");
  const [shownLines, oldLines] = [new Set(shown.split("\n")), new Set(before)];
  const copied = (text: string, mayBeMeant = false): Slip[] => [
    {
      said: say(mayBeMeant ? "write.seems_copied" : "write.copied", { path, text: clip(text, 120) }),
      mayBeMeant,
    },
  ];

  const [row, ...moreRows] = lines.filter(
    (line) => NUMBERED.test(line) && shownLines.has(line.replace(CARRIED, "")) && !oldLines.has(line),
  );
  // One row of a table may happen to read like a numbered line.
  if (row) return copied(row, moreRows.length === 0 && lines.filter((line) => line.includes("|")).length > 1);
  const note = [...new Set(shown.match(NOTES))].find((each) => typed.includes(each) && !old.includes(each));
  if (note) return copied(note);

  // In a file's own text, it is no mask.
  const told = [
    opening.system,
    ...messages.flatMap((message) => (message.role === "user" ? message.text : [])),
    ...results.flatMap(({ tool, text }) => (VIEWS.has(tool) ? [] : text)),
  ];
  const masked = lines.find((line) => line.includes(MASK) && !oldLines.has(line));
  if (masked && !old.includes(MASK) && told.some((text) => text.includes(MASK))) {
    const [head = "", tail = ""] = masked.trim().split(MASK);
    const hidesValue = head !== "" && before.some((line) => line.includes(head) && line.includes(tail));
    return copied(MASK, !hidesValue);
  }
  const isNumbered = (line: string): boolean => NUMBERED.test(line);
  const gainsNumbers = before.length > 0 && lines.every(isNumbered) && !before.some(isNumbered);
  return gainsNumbers ? copied(lines[0] ?? "", true) : [];
}

function linesOf(content: Change["before"]): string[] {
  return splitLines((content && decodeText(content.bytes)) ?? "");
}
