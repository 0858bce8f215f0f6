import { useMemo } from "react";
import type { Anchor } from "../../src/protocol/api/commands.ts";
import { readDraft, useDraft, useOptionalDraft, writeDraft } from "../ui/useDraft.ts";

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
  return useOptionalDraft(editKey(runId, draft));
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

/** Not a hook: a comment may be accepted after its box has left the page, and must still close. */
function replace(runId: string, old: Draft, replacements: Draft[]): void {
  const drafts: Draft[] = JSON.parse(readDraft(`${runId}:boxes`) || "[]");
  const others = drafts.filter((draft) => draftKey(draft) !== draftKey(old));
  writeDraft(`${runId}:boxes`, JSON.stringify([...others, ...replacements]));
}

export function openDraft(runId: string, draft: Draft): void {
  if (!isEdited(runId, draft)) replace(runId, draft, [draft]);
}

export function closeDraft(runId: string, draft: Draft): void {
  replace(runId, draft, []);
}

export function useDrafts(runId: string): readonly Draft[] {
  const [json] = useDraft(`${runId}:boxes`);
  return useMemo(() => JSON.parse(json || "[]"), [json]);
}
