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

/** Text that outlives its box and a reload of the tab. Set it to "" once it is sent. */
export function useDraft(key: string): [string, (text: string) => void] {
  const text = useSyncExternalStore(subscribe, () => readDraft(key));
  const setText = useCallback(
    (next: string) => {
      drafts.set(key, next);
      stored("sessionStorage", `draft:${key}`).write(next);
      for (const listener of listeners) listener();
    },
    [key],
  );
  return [text, setText];
}
