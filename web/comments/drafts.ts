import { useMemo, useSyncExternalStore } from "react";
import type { Anchor } from "../../src/protocol/api/commands.ts";
import { stored } from "../ui/storage.ts";
import { readDraft, useDraft } from "../ui/useDraft.ts";

/** An open comment box. It keeps the anchor that it was begun on, whatever is written afterwards. */
export interface Draft extends Anchor {
  lineText: string;
  /** Its key from before it grew into a range, under which its text is kept. */
  key?: string;
}

export function draftKey({ key, writeId, path, side, line }: Draft): string {
  return key ?? `draft:${writeId ?? path}:${side}:${line}`;
}

export function useDraftText(runId: string, draft: Draft): ReturnType<typeof useDraft> {
  return useDraft(`${runId}:${draftKey(draft)}`);
}

export const DRAFT_KINDS = ["change", "question", "suggestion"] as const;
type DraftKind = (typeof DRAFT_KINDS)[number];

export function useDraftKind(runId: string, draft: Draft): [DraftKind, (kind: DraftKind) => void] {
  const [kind, setKind] = useDraft(`${runId}:${draftKey(draft)}:kind`);
  return [
    DRAFT_KINDS.find((each) => each === kind) ?? "change",
    (next) => setKind(next === "change" ? "" : next),
  ];
}

const editKey = (runId: string, draft: Draft): string => `${runId}:${draftKey(draft)}:edit`;

/** The lines as the person has edited them, which may be to nothing. */
export function useDraftEdit(runId: string, draft: Draft): [string | undefined, (text?: string) => void] {
  const [json, setJson] = useDraft(editKey(runId, draft));
  return [json ? JSON.parse(json) : undefined, (text) => setJson(JSON.stringify(text) ?? "")];
}

/** An edit is for its own lines, so its box no longer takes in others. */
export function isEdited(runId: string, draft: Draft): boolean {
  return readDraft(editKey(runId, draft)) !== "";
}

export function isBegun(runId: string, draft: Draft): boolean {
  return isEdited(runId, draft) || readDraft(`${runId}:${draftKey(draft)}`).trim() !== "";
}

/** The lines that it is on, as the server takes them. The agent may have written to its file since it was begun. */
export function anchorOf({ writeId, path, side, line, endLine = line }: Draft): Anchor {
  return writeId ? { writeId, side, line, endLine } : { path, side: "old", line, endLine };
}

// Kept outside React: a comment may be accepted after its box has left the page, and must still close.
const byRun = new Map<string, string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function read(runId: string): string {
  return byRun.get(runId) ?? stored("sessionStorage", `comment-boxes:${runId}`).read() ?? "[]";
}

function replace(runId: string, old: Draft, replacements: Draft[]): void {
  const drafts: Draft[] = JSON.parse(read(runId));
  const others = drafts.filter((draft) => draftKey(draft) !== draftKey(old));
  const json = JSON.stringify([...others, ...replacements]);
  byRun.set(runId, json);
  stored("sessionStorage", `comment-boxes:${runId}`).write(json);
  for (const listener of listeners) listener();
}

export function openDraft(runId: string, draft: Draft): void {
  if (!isEdited(runId, draft)) replace(runId, draft, [draft]);
}

export function closeDraft(runId: string, draft: Draft): void {
  replace(runId, draft, []);
}

export function useDrafts(runId: string): readonly Draft[] {
  const json = useSyncExternalStore(subscribe, () => read(runId));
  return useMemo(() => JSON.parse(json), [json]);
}
