import { z } from "zod";
import { type History, PAST_FILE_BYTES } from "../../git/history/history.ts";
import type { PastChange, PastCommit, Version } from "../../git/history/log.ts";
import { HISTORY_DEPTH } from "../../git/history/store.ts";
import { maskSecrets } from "../../guard/secrets.ts";
import { Problem } from "../../protocol/problem.ts";
import { pathChangesOf } from "../../protocol/run/changes.ts";
import { compute } from "../../workspace/jobs.ts";
import { clipWithCount, fitLines, formatSize, numbered, showPath } from "../../workspace/output.ts";
import { isWithin, normalisePath } from "../../workspace/paths.ts";
import { decodeText, splitLines } from "../../workspace/text.ts";
import { say } from "../messages.ts";
import { defineTool, openFiles } from "./tool.ts";

const PAGE_LINES = 200;
const FILES_LISTED = 10;
const HEADING_CHARS = 200;
const ID_CHARS = 12;
const CUT = `[History is read ${HISTORY_DEPTH} commits deep. Older commits cannot be read or searched.]`;

const input = z.object({
  view: z
    .enum(["log", "file", "blame"])
    .optional()
    .describe("log (default): commits. file: path's content. blame: the commit behind each of path's lines"),
  path: z.string().optional().describe("A file, or for log also a folder"),
  commit: z.string().optional().describe("An id. log shows only it, in full; file and blame read at it"),
  patch: z.boolean().optional().describe("log: add each commit's diff"),
  message: z.string().max(1_000).optional().describe("log: only commits whose message holds this text"),
  content: z
    .string()
    .max(1_000)
    .regex(/^[^\0]*$/)
    .optional()
    .describe("log: only commits that added or removed this exact text"),
  offset: z.int().min(0).optional().describe("The first line to show, from 1"),
  limit: z.int().min(1).optional().describe("How many lines"),
});

type Query = z.infer<typeof input> & { path: string };
type Lines = AsyncGenerator<string>;

export const readHistory = defineTool({
  name: "read_history",
  description:
    "Reads the git history that led to the commit you started from: log, one commit, an earlier file, or blame. Your own changes are not in it.",
  effect: "reads",
  input,
  async run(args, context) {
    const query = { ...args, path: normalisePath(args.path ?? ""), commit: args.commit || undefined };
    const { view = "log", path } = query;
    const history = await context.agent.project.history(openFiles(context));
    if (path && history.isWithheld(path)) {
      throw new Problem("forbidden", say("call.history_withheld", { path }), { advice: "Work without it." });
    }
    const lines = view === "log" ? logLines(history, query) : fileLines(history, query);
    const page = await pageOf(lines, query, context.room);
    if (view !== "log" && pathChangesOf(context.state.writes).some((change) => change.path === path)) {
      page.unshift(
        "[Your own changes to this file are not shown, so line numbers may differ from those of your copy.]",
      );
    }
    return { text: page.join("\n") };
  },
});

/** Lines are made only as far as the page needs them. */
async function pageOf(lines: Lines, { offset, limit = PAGE_LINES }: Query, room: number): Promise<string[]> {
  const first = offset || 1;
  const taken: string[] = [];
  let [count, chars] = [0, 0];
  for await (const line of lines) {
    if (++count < first) continue;
    const isOver = taken.length === limit || chars > room;
    taken.push(clipWithCount(line));
    chars += taken.at(-1)?.length ?? 0;
    if (isOver) break;
  }
  if (taken.length === 0) return [`[There are ${count} lines, so none is at offset ${first}.]`];
  const shown = fitLines(taken.slice(0, limit), room);
  const next = first + shown.length;
  return shown.length < taken.length ? [...shown, `[There is more. Read on with offset ${next}.]`] : shown;
}

async function* logLines(history: History, query: Query): Lines {
  const isOne = query.commit !== undefined;
  let isEmpty = true;
  for await (const { commit, changes } of matching(history, query)) {
    isEmpty = false;
    yield heading(commit);
    if (isOne || query.patch) {
      const body = splitLines(maskSecrets(commit.message)).slice(1);
      yield* body.filter((line) => line.trim()).map((line) => `    ${line}`);
    }
    if (commit.parents.length > 1) {
      yield `  [Merges ${commit.parents.map(shortId).join(" and ")}. Only files that differ from every parent are listed.]`;
    }
    if (commit.isEnd) yield "  [What it changed is not known, since its parent is too old.]";
    const listed = isOne || query.patch ? changes : changes.slice(0, FILES_LISTED);
    for (const change of listed) {
      yield `  ${describe(change)}`;
      if (query.patch) yield* patchLines(history, change);
    }
    if (listed.length < changes.length) {
      yield `  [${changes.length - listed.length} more files. Give this commit to list them.]`;
    }
  }
  if (isEmpty) yield "No commit matches.";
  if (history.isCut && !isOne) yield CUT;
}

/** Searches see only what would be shown, so they tell nothing of a hidden file or a masked secret. */
async function* matching(
  history: History,
  { commit: id, path, message, content }: Query,
): AsyncGenerator<{ commit: PastCommit; changes: PastChange[] }> {
  const candidates = content ? await history.changing(content) : undefined;
  const names = [path];
  const isOnPath = (change: PastChange): boolean => names.some((name) => isWithin(name, change.path));
  for (const commit of id === undefined ? history.commits : [history.find(id)]) {
    if (path && (commit.isEnd || !commit.changes.some(isOnPath))) continue;
    const isWanted =
      (!candidates || candidates.get(commit.id)?.length) &&
      (!message || maskSecrets(commit.message).toLowerCase().includes(message.toLowerCase()));
    // A commit that is not wanted may still be the one that gave the file its name.
    if (!isWanted && !commit.changes.some((change) => !change.before && names.includes(change.path)))
      continue;
    const changes: PastChange[] = [];
    for (const change of commit.isEnd ? [] : await history.changesOf(commit)) {
      const { from = change.path } = change;
      if (!isOnPath(change) && !isOnPath({ path: from })) continue;
      if (names.includes(change.path) && !names.includes(from)) names.push(from);
      const isCandidate = candidates?.get(commit.id)?.some((each) => each === from || each === change.path);
      if (!content || (isCandidate && (await changesCount(history, change, content)))) changes.push(change);
    }
    if (isWanted && (!content || changes.length > 0)) yield { commit, changes };
  }
}

async function changesCount(history: History, change: PastChange, text: string): Promise<boolean> {
  const [before, after] = [await textOf(history, change.before), await textOf(history, change.after)];
  return (
    before !== undefined && after !== undefined && before.split(text).length !== after.split(text).length
  );
}

async function* patchLines(history: History, change: PastChange): Lines {
  const [before, after] = [await textOf(history, change.before), await textOf(history, change.after)];
  if (before === undefined || after === undefined) {
    yield `  [No diff: it is binary, or over ${formatSize(PAST_FILE_BYTES)}.]`;
  } else if (before !== after) {
    yield* splitLines(await compute("unifiedDiff", Buffer.from(before), Buffer.from(after)));
  }
}

async function* fileLines(history: History, { view, commit: id, path }: Query): Lines {
  const commit = history.find(id);
  const version = await history.versionAt(commit, path);
  if (!version) {
    throw new Problem(
      "not_found",
      say("call.no_past_file", { path: path || ".", commit: shortId(commit.id) }),
      {
        advice: "Give a file's path as it was then. A file that you added has no history.",
      },
    );
  }
  const text = await textOf(history, version);
  if (text === undefined) {
    yield `[It cannot be shown: it is binary, or over ${formatSize(PAST_FILE_BYTES)}.]`;
    return;
  }
  const origins = view === "blame" ? await history.blame(commit, path) : [];
  const named = new Set<PastCommit>();
  for (const [index, line] of splitLines(text).entries()) {
    const origin = origins[index];
    const label = !origin ? "" : origin.isEnd ? `${shortId(origin.id)} or older ` : `${shortId(origin.id)} `;
    // On the line itself, so that an offset is a line's number.
    const about = origin && !origin.isEnd && !named.has(origin) ? `(${summary(origin)}) ` : "";
    if (origin) named.add(origin);
    yield `${label}${about}${numbered(index + 1, line)}`;
  }
}

/** Masked whole, since a part of a private key is not known for one. Undefined when it is binary or too large. */
async function textOf(history: History, version: Version | undefined): Promise<string | undefined> {
  if (!version) return "";
  const bytes = await history.read(version);
  const text = bytes && decodeText(bytes);
  return text && maskSecrets(text);
}

function heading(commit: PastCommit): string {
  return `${shortId(commit.id)} ${summary(commit)}`;
}

function summary({ date, author, message }: PastCommit): string {
  const [subject] = maskSecrets(message).split("\n");
  return clipWithCount(`${date} ${maskSecrets(author)}: ${subject}`, HEADING_CHARS);
}

function describe({ path, from, before, after }: PastChange): string {
  const verb = from ? `moved ${showPath(from)} to` : !before ? "added" : after ? "changed" : "deleted";
  const mode = before && after && before.mode !== after.mode ? `, mode ${after.mode}` : "";
  return `${verb} ${showPath(path)}${mode}`;
}

function shortId(id: string): string {
  return id.slice(0, ID_CHARS);
}
