import { filesOf } from "../protocol/changes.ts";
import type { RunState } from "../protocol/state.ts";
import type { CallRef, FileRef, Write } from "../protocol/writes.ts";
import { shortId } from "../runs/ids.ts";
import { sha256 } from "../store/hash.ts";
import { diffContents } from "../workspace/diff.ts";
import type { Change, FileContent } from "../workspace/types.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AgentEntry } from "./conversation.ts";
import { writeResult } from "./prompts/results.ts";
import type { ToolResult } from "./tools/tool.ts";

export interface Files {
  workspace: Workspace;
  readContent(file: FileRef | null): Promise<FileContent | null>;
}

export type WriteEntry = AgentEntry & Write;

/**
 * The one way that a file changes. The workspace takes the change before the log does: if the append
 * fails, this workspace is dropped and the next is built from the log.
 */
export async function makeWrite(
  files: Files,
  state: RunState,
  change: Change,
  call: CallRef,
): Promise<ToolResult> {
  const entries = await Promise.all(
    asLogged(state, change).map((part) => entryFor(files, state, part, call)),
  );
  files.workspace.apply(change);
  return { text: entries.map(writeResult).join("\n"), entries };
}

/** A move onto a file that the run deleted joins two histories, so it is logged as a deletion and a creation. */
function asLogged(state: RunState, change: Change): Change[] {
  const { from, path, before, after } = change;
  const hasHistory = (): boolean =>
    filesOf(state.writes).some((file) => file.path === path && file.writes.some((write) => !write.blocked));
  return from && hasHistory() ? [changeOf(from, before, null), changeOf(path, null, after)] : [change];
}

export function changeOf(path: string, before: FileContent | null, after: FileContent | null): Change {
  return { path, before, after, ...diffContents(before?.bytes ?? null, after?.bytes ?? null) };
}

async function entryFor(files: Files, state: RunState, change: Change, call: CallRef): Promise<WriteEntry> {
  const history = filesOf(state.writes).find(({ path }) => path === (change.from ?? change.path));
  const isFirst = !history?.writes.some((write) => !write.blocked);
  const { additions, deletions } = isFirst
    ? change
    : changeOf(change.path, await files.readContent(history?.before ?? null), change.after);
  return { ...writeEntry(change), call, net: { additions, deletions } };
}

/** A change as the log holds it, taken as its file's first. The earlier content goes too, in case the base is lost. */
export function writeEntry({ before, after, ...change }: Change): WriteEntry {
  return {
    type: "wrote",
    id: shortId(),
    ...change,
    before: refTo(before),
    after: refTo(after),
    net: { additions: change.additions, deletions: change.deletions },
    blocked: false,
    findings: [],
    blobs: [before, after].flatMap((content) => (content ? [content.bytes] : [])),
  };
}

function refTo(content: FileContent | null): FileRef | null {
  return content && { hash: sha256(content.bytes), mode: content.mode };
}
