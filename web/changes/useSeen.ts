import { useMutation } from "@tanstack/react-query";
import { useCallback, useMemo } from "react";
import type { Seen, SeenMark } from "../../src/protocol/run/seen.ts";
import { isMarkOf, seenOf } from "../../src/protocol/run/seen.ts";
import { api } from "../api/client.ts";
import { queryClient, refresh, useList } from "../api/queries.ts";
import { type Entry, versionOf } from "./entries.ts";

export interface SeenFiles {
  /** Undefined until they have loaded. */
  marks?: readonly SeenMark[];
  /** Undefined for what cannot be marked: an attempt, or a file with no change. */
  of(entry: Entry): Seen | undefined;
  set(entry: Entry, isSeen: boolean): void;
  error: Error | null;
}

/** This browser's other windows hear of each tick. They may show any run of its thread. */
const otherWindows = new BroadcastChannel("seen");
otherWindows.onmessage = () =>
  queryClient.invalidateQueries({
    // A tick of their own that is still on its way would blink.
    predicate: ({ queryKey }) =>
      String(queryKey[0]).endsWith("/seen") && !queryClient.isMutating({ mutationKey: queryKey }),
  });

/** What this person has seen in the run's thread. A tick shows at once, and goes again if the server refuses it. */
export function useSeen(runId: string): SeenFiles {
  const path = `/runs/${runId}/seen`;
  const queryKey = [path];
  const { data: marks, error } = useList<SeenMark>(path);
  const { mutate, error: refusal } = useMutation({
    mutationKey: queryKey,
    // In order, so that the last of two quick clicks is the one that stands.
    scope: { id: path },
    mutationFn: ({ entry, seen }: { entry: Entry; seen: boolean }) =>
      api.post(path, { ...versionOf(entry), seen }),
    onSuccess: () => otherWindows.postMessage(null),
    onSettled: () => queryClient.isMutating({ mutationKey: queryKey }) === 1 && void refresh(path),
  });
  const set = useCallback(
    (entry: Entry, seen: boolean): void => {
      void queryClient.cancelQueries({ queryKey: [path] });
      queryClient.setQueryData<SeenMark[]>([path], (all = []) => [
        ...all.filter((mark) => !isMarkOf(entry, mark)),
        ...(seen ? [{ path: entry.path, content: entry.after, at: new Date().toISOString() }] : []),
      ]);
      mutate({ entry, seen });
    },
    [path, mutate],
  );
  const of = useMemo(() => {
    const known = new WeakMap<Entry, Seen>();
    return (entry: Entry): Seen | undefined => {
      if (entry.status === "blocked" || (entry.status === "unchanged" && entry.writes.length === 0))
        return undefined;
      const seen = known.get(entry) ?? seenOf(entry, marks ?? []);
      known.set(entry, seen);
      return seen;
    };
  }, [marks]);
  return { marks, of, set, error: refusal ?? error };
}
