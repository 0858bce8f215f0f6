import { keepPreviousData, type UseQueryResult } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { Check, ChevronRight } from "lucide-react";
import {
  type KeyboardEvent,
  memo,
  type ReactNode,
  type Ref,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { Page } from "../../src/protocol/api/run.ts";
import type { Seen } from "../../src/protocol/run/seen.ts";
import { useResource } from "../api/queries.ts";
import { useRun } from "../runs/RunContext.tsx";
import { cx } from "../ui/cx.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Input } from "../ui/Field.tsx";
import { useSettled } from "../ui/useSettled.ts";
import { type ChangesSearch, TO_CHANGES } from "./address.ts";
import type { Discussion } from "./discussion.ts";
import { type Entry, entryAt, untouchedEntry } from "./entries.ts";
import { Counts, FileMarks, FilePath, Mark, StatusMark } from "./FileLabels.tsx";
import { type TreeRow, treeOf } from "./tree.ts";
import { queryOf } from "./useDiffs.ts";
import type { SeenFiles } from "./useSeen.ts";
import { visible } from "./visible.ts";

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 44 : 28;
const INDENT_PX = 10;
const ROW = "flex h-full w-full items-center gap-1.5 rounded-md px-1.5 text-[0.8125rem] -outline-offset-2";

interface FileTreeProps {
  entries: readonly Entry[];
  /** What its links keep of the address. */
  scope: ChangesSearch;
  discussion: Discussion;
  seenOf: SeenFiles["of"];
  readingKey?: string;
  onChoose(key: string): void;
  filterRef: Ref<HTMLInputElement>;
  /** Shown above the files. */
  children?: ReactNode;
}

/** The scope's files. Its filter also finds every other file of the repository. */
export function FileTree({
  entries,
  scope,
  discussion,
  seenOf,
  readingKey,
  onChoose,
  filterRef,
  children,
}: FileTreeProps): ReactNode {
  const { t } = useTranslation("changes");
  const scroller = useRef<HTMLDivElement>(null);
  const [filter, setFilter] = useState("");
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [focusedKey, setFocusedKey] = useState<string>();
  const part = filter.trim().toLowerCase();
  const others = useOtherFiles(part);
  const rows = useMemo((): TreeRow[] => {
    const matches = ({ path }: { path: string }): boolean => path.toLowerCase().includes(part);
    const found = (part ? (others.data?.items ?? []) : []).filter(
      (file) => matches(file) && !entryAt(entries, file.path),
    );
    return [
      ...treeOf(entries.filter(matches), part ? new Set() : closed),
      ...found.map(({ path }) => ({
        kind: "file" as const,
        key: path,
        name: path,
        depth: 0,
        entry: untouchedEntry(path),
      })),
    ];
  }, [entries, part, closed, others.data]);

  const indexOf = (key?: string): number => rows.findIndex((row) => row.key === key);
  const tabStop = [indexOf(focusedKey), indexOf(readingKey), 0].find((index) => index >= 0) ?? 0;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), tabStop])].sort((a, b) => a - b),
    overscan: 6,
    paddingEnd: 6,
    scrollPaddingStart: ROW_PX,
    scrollPaddingEnd: ROW_PX,
  });
  // Only reading on scrolls the tree, never a write.
  useEffect(() => {
    if (indexOf(readingKey) >= 0) virtualizer.scrollToIndex(indexOf(readingKey));
  }, [readingKey]);

  function focusRow(index: number): HTMLElement | null | undefined {
    flushSync(() => setFocusedKey(rows[index]?.key));
    const element = scroller.current?.querySelector<HTMLElement>("[tabindex='0']");
    element?.focus();
    return element;
  }
  function step(event: KeyboardEvent): void {
    const to = { ArrowDown: tabStop + 1, ArrowUp: tabStop - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (rows[to]) focusRow(to);
  }
  function leaveFilter(event: KeyboardEvent): void {
    const first = rows.findIndex(({ kind }) => kind === "file");
    if (event.key === "Escape") setFilter("");
    if (first < 0 || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const link = focusRow(first);
    if (event.key === "Enter") link?.click();
  }
  const toggle = (key: string): void =>
    setClosed(new Set(closed.has(key) ? [...closed].filter((each) => each !== key) : [...closed, key]));

  return (
    <nav aria-label={t("files")} className="flex min-h-0 flex-1 flex-col">
      <div className="p-1.5">
        <Input
          ref={filterRef}
          type="search"
          aria-label={t("tree.filter")}
          placeholder={t("tree.filter")}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
          onKeyDown={leaveFilter}
        />
      </div>
      {children}
      <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto">
        <ul
          className="relative"
          style={{ height: virtualizer.getTotalSize() }}
          onKeyDown={step}
          onBlur={() => setFocusedKey(undefined)}
        >
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const row = rows[index];
            if (!row) return null;
            const tabIndex = index === tabStop ? 0 : -1;
            const talk = discussion.byFile.get(row.key);
            return (
              <li
                key={row.key}
                aria-setsize={rows.length}
                aria-posinset={index + 1}
                className="absolute right-1.5"
                style={{ top: start, height: size, left: 6 + Math.min(row.depth, 6) * INDENT_PX }}
                onFocus={() => setFocusedKey(row.key)}
              >
                {row.kind === "folder" ? (
                  <button
                    type="button"
                    tabIndex={tabIndex}
                    aria-expanded={!row.isClosed}
                    className={cx(ROW, "text-ink-muted hover:bg-hover")}
                    onClick={() => toggle(row.key)}
                  >
                    <ChevronRight className={cx("size-4 shrink-0", !row.isClosed && "rotate-90")} />
                    <FilePath path={row.name} />
                  </button>
                ) : (
                  <FileLink
                    entry={row.entry}
                    name={row.name}
                    seen={seenOf(row.entry)}
                    comments={talk?.comments.length ?? 0}
                    hasDraft={Boolean(talk?.drafts.length)}
                    isReading={row.key === readingKey}
                    {...{ scope, tabIndex, onChoose }}
                  />
                )}
              </li>
            );
          })}
        </ul>
        {part && rows.length === 0 && !others.error && (
          <p className="px-3 py-2 text-ink-muted">{t("tree.noMatch")}</p>
        )}
        {part && <ErrorNote error={others.error} onRetry={others.refetch} className="m-1.5" />}
      </div>
    </nav>
  );
}

function useOtherFiles(part: string): UseQueryResult<Page<{ path: string }>> {
  const { id, workspace } = useRun().state;
  const q = useSettled(part);
  const path = `/runs/${id}/files?${queryOf({ q })}`;
  return useResource<Page<{ path: string }>>(path, {
    placeholderData: keepPreviousData,
    enabled: q !== "" && workspace !== undefined,
  });
}

interface FileLinkProps extends Pick<FileTreeProps, "scope" | "onChoose"> {
  entry: Entry;
  name: string;
  seen?: Seen;
  comments: number;
  hasDraft: boolean;
  isReading: boolean;
  tabIndex: number;
}

const FileLink = memo(function FileLink({
  entry,
  name,
  seen,
  scope,
  isReading,
  tabIndex,
  onChoose,
  ...marks
}: FileLinkProps): ReactNode {
  const { t } = useTranslation("changes");
  const { key, path, status, counts } = entry;
  return (
    <Link
      {...TO_CHANGES}
      search={{ ...scope, file: path }}
      preload={false}
      tabIndex={tabIndex}
      className={cx(
        ROW,
        isReading ? "bg-accent-soft" : "hover:bg-hover",
        seen === "current" && "text-ink-muted",
      )}
      onClick={() => onChoose(key)}
    >
      <StatusMark status={status} />
      <span title={visible(path)} className="min-w-0 flex-1 truncate">
        <span className="sr-only">{visible(path)}</span>
        <span aria-hidden>{visible(name)}</span>
      </span>
      <FileMarks entry={entry} {...marks} />
      {seen === "earlier" && (
        <Mark label={t("seen.changedSince")} className="size-1.5 rounded-full bg-accent">
          {null}
        </Mark>
      )}
      {seen === "current" ? (
        <Mark label={t("seen.label")} className="text-accent">
          <Check />
        </Mark>
      ) : status === "blocked" ? (
        <span aria-hidden className="text-removed text-xs">
          {t("status.blocked")}
        </span>
      ) : (
        counts && <Counts {...counts} />
      )}
    </Link>
  );
});
