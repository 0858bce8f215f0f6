import { useCallback, useSyncExternalStore } from "react";
import { stored } from "./storage.ts";

const drafts = new Map<string, string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The text as it is at this moment, for use after a wait. */
export function readDraft(key: string): string {
  return drafts.get(key) ?? stored("sessionStorage", `draft:${key}`).read() ?? "";
}

export function writeDraft(key: string, text: string): void {
  drafts.set(key, text);
  stored("sessionStorage", `draft:${key}`).write(text);
  for (const listener of listeners) listener();
}

/** Text that outlives its box and a reload of the tab. Set it to "" once it is sent. */
export function useDraft(key: string): [string, (text: string) => void] {
  const text = useSyncExternalStore(subscribe, () => readDraft(key));
  return [text, useCallback((next: string) => writeDraft(key, next), [key])];
}

/** The same, where an empty text is not the same as none. */
export function useOptionalDraft(key: string): [string | undefined, (text?: string) => void] {
  const [json, setJson] = useDraft(key);
  return [json ? JSON.parse(json) : undefined, (text) => setJson(JSON.stringify(text) ?? "")];
}
