import { type ReactNode, useCallback, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import { useRun } from "../runs/RunContext.tsx";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { useAddress, useGoTo, useVisits } from "./address.ts";
import { DiffScroll, type Target } from "./DiffScroll.tsx";
import type { Discussion } from "./discussion.ts";
import { type Entry, entryAt } from "./entries.ts";
import { FileHeader } from "./FileHeader.tsx";
import { type FileView, headerKey } from "./rows.ts";
import { useBookmark } from "./useBookmark.ts";
import { useFiles } from "./useFiles.ts";
import type { Scope } from "./useScope.ts";
import type { SeenFiles } from "./useSeen.ts";
import type { Viewport } from "./viewport.ts";

interface ReaderProps {
  scope: Scope;
  entries: readonly Entry[];
  /** The tree's files, which the keys go through. */
  listed: readonly Entry[];
  discussion: Discussion;
  seen: SeenFiles;
  isSplit: boolean;
  ignoreWhitespace: boolean;
  readingKey?: string;
  /** The file last chosen in the tree. */
  chosen?: { key: string };
  isFollowing: boolean;
  onReading(key: string | undefined): void;
  onLeaveAgent(): void;
}

/** One scope's scroll: where links and the agent take it, and what the keys do to its files. */
export function Reader(props: ReaderProps): ReactNode {
  const { scope, entries, listed, discussion, seen, readingKey, chosen, isFollowing, onLeaveAgent } = props;
  const { isSplit, ignoreWhitespace, onReading } = props;
  const search = useAddress();
  const goTo = useGoTo();
  const viewport = useRef<Viewport>(null);
  const { id: runId, writes } = useRun().state;
  const scroll = [runId, scope, search.step].join();
  const talk = discussion.byFile;
  const files = useFiles(entries, { scroll, talk, seenOf: seen.of, isSplit, ignoreWhitespace });
  const { actions } = files;

  const visits = useVisits();
  const { comment } = search;
  const commented = [...talk].find(([, { comments }]) => comments.some(({ id }) => id === comment));
  const linkedKey = commented?.[0] ?? (scope === "edit" ? entries[0] : entryAt(entries, search.file))?.key;
  const linked = useMemo(
    (): Target | undefined => (linkedKey ? { fileKey: linkedKey, comment } : undefined),
    [linkedKey, comment, search.write, visits],
  );
  const [bookmark, keepPlace] = useBookmark(
    scroll,
    visits,
    ({ fileKey }) => !isFollowing && entries.some(({ key }) => key === fileKey),
  );
  const newest = writes.at(-1);
  const followedKey = isFollowing && newest && entries.find((entry) => entry.writes.at(-1) === newest)?.key;
  const followed = useMemo(
    (): Target | undefined =>
      followedKey ? { fileKey: followedKey, line: newest?.hunks[0]?.newStart } : undefined,
    [followedKey, newest],
  );
  useOnChange(linked, onLeaveAgent);
  useOnChange(chosen, () => chosen && actions.fold(chosen.key, false));
  useLayoutEffect(() => {
    if (linked?.comment) actions.fold(linked.fileKey, false);
  }, [linked, actions]);

  // What is marked is the form that was on the screen, which may trail the run's.
  const setSeen = useCallback(
    ({ entry, shown, isCurrent, isFolded }: FileView, isSeen: boolean): void => {
      seen.set(shown && isSeen && !isCurrent && !isFolded ? shown.entry : entry, isSeen);
      actions.fold(entry.key, undefined);
    },
    [seen.set, actions],
  );

  const reading = (): FileView | undefined => viewport.current?.reading()?.file;
  function show(entry: Entry | undefined): void {
    if (!entry) return;
    flushSync(() => viewport.current?.show(headerKey(entry.key), 0));
    viewport.current?.elementOf(headerKey(entry.key))?.querySelector("h2")?.focus({ preventScroll: true });
    void goTo({ scope: search.scope, step: search.step, file: entry.path }, { replace: scope !== "edit" });
  }
  const around = (): number => listed.findIndex(({ key }) => key === reading()?.entry.key);
  /** From a file's whole change, the keys start at either end of its edits. */
  function showEdit(step: 1 | -1): void {
    const { history, edit } = reading()?.entry ?? {};
    const edits = history?.writes ?? [];
    const next = edit ? edits[edits.indexOf(edit) + step] : edits.at(step > 0 ? 0 : -1);
    if (next) void goTo({ file: history?.path, write: next.id });
  }
  const withFile = (act: (file: FileView) => unknown) => (): void => {
    const file = reading();
    if (file) act(file);
  };
  useShortcuts({
    nextFile: () => show(listed[around() + 1]),
    previousFile: () => show(listed[around() - 1]),
    nextEdit: () => showEdit(1),
    previousEdit: () => showEdit(-1),
    allEdits: withFile(({ entry }) => goTo({ file: entry.path })),
    fold: withFile(({ entry, isFolded }) => actions.fold(entry.key, !isFolded)),
    wholeFile: withFile(actions.toggleWhole),
    seen: withFile((file) => {
      const index = around();
      const isUnread = (entry: Entry): boolean => (seen.of(entry) ?? "current") !== "current";
      if (file.seen) setSeen(file, file.seen !== "current");
      if (file.seen !== "current")
        show([...listed.slice(index + 1), ...listed.slice(0, index)].find(isUnread));
    }),
  });

  return (
    <DiffScroll
      ref={viewport}
      files={files}
      target={followed ?? bookmark ?? linked}
      onPlace={keepPlace}
      renderHeader={(file) => (
        <FileHeader
          {...{ file, scope, actions }}
          isReading={file.entry.key === readingKey}
          onSeen={setSeen}
        />
      )}
      onMove={(key, byReader) => {
        onReading(key);
        if (byReader) onLeaveAgent();
      }}
    />
  );
}

function useOnChange(value: unknown, act: () => void): void {
  const known = useRef(value);
  useEffect(() => {
    if (known.current !== value) act();
    known.current = value;
  });
}
