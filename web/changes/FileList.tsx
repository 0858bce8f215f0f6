import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown } from "lucide-react";
import { memo, type ReactNode, useCallback, useEffect, useId, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { FileHistory } from "../../src/protocol/run/changes.ts";
import type { Comment } from "../../src/protocol/run/comments.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import type { Draft } from "../comments/drafts.ts";
import { cx } from "../ui/cx.ts";
import { FileLink } from "./FileLink.tsx";
import { type ListedFile, listingOf } from "./listing.ts";

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 44 : 32;

interface FileListProps {
  runId: string;
  writes: readonly Write[];
  comments: readonly Comment[];
  drafts: readonly Draft[];
  selected?: FileHistory;
  /** Shown above the files. */
  children?: ReactNode;
}

/** A column beside the diff. On a narrow screen it folds into one line, and opens over the diff. */
export const FileList = memo(function FileList({
  runId,
  writes,
  comments,
  drafts,
  selected,
  children,
}: FileListProps): ReactNode {
  const { t } = useTranslation("changes");
  const id = useId();
  const toggle = useRef<HTMLButtonElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const files = useMemo(
    () => listingOf(writes, comments, drafts, selected),
    [writes, comments, drafts, selected],
  );
  const virtualizer = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 20,
    paddingStart: 6,
    paddingEnd: 6,
  });

  const selectedIndex = files.findIndex(({ file }) => file === selected);
  // Only the reader's choice scrolls the list, never a write.
  useEffect(() => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex);
  }, [selected?.writes[0]?.id, isOpen]);

  const fold = useCallback((): void => {
    if (isOpen) toggle.current?.focus();
    setOpen(false);
  }, [isOpen]);
  return (
    <nav aria-label={t("files")} className="flex shrink-0 flex-col md:w-72 md:border-r xl:w-88">
      <button
        ref={toggle}
        type="button"
        aria-expanded={isOpen}
        aria-controls={id}
        className="flex h-10 pointer-coarse:h-11 items-center justify-between border-b px-4 font-medium -outline-offset-2 md:hidden"
        onClick={() => setOpen(!isOpen)}
      >
        {t("fileCount", { count: files.length })}
        <ChevronDown className={cx("size-4 text-ink-muted", isOpen && "rotate-180")} />
      </button>
      {children}
      <div
        id={id}
        ref={scroller}
        className={cx(
          "min-h-0 flex-1 overflow-y-auto bg-surface max-md:absolute max-md:inset-0 max-md:top-10 max-md:pointer-coarse:top-11 max-md:z-10",
          !isOpen && "max-md:invisible",
        )}
      >
        <ul className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const listed = files[index];
            return (
              listed && (
                <li
                  key={listed.file.writes[0]?.id}
                  aria-setsize={files.length}
                  aria-posinset={index + 1}
                  className="absolute inset-x-1.5"
                  style={{ top: start, height: size }}
                >
                  <Entry runId={runId} {...listed} isSelected={index === selectedIndex} onClick={fold} />
                </li>
              )
            );
          })}
        </ul>
      </div>
    </nav>
  );
});

interface EntryProps extends ListedFile {
  runId: string;
  isSelected: boolean;
  onClick(): void;
}

/** The listing is made anew at every write. Taken apart, it shows that only one file has changed. */
const Entry = memo(function Entry({ runId, isSelected, onClick, ...listed }: EntryProps): ReactNode {
  return <FileLink runId={runId} listed={listed} isSelected={isSelected} onClick={onClick} />;
});
