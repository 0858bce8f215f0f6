import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { Fragment, type ReactNode, type RefObject, useCallback, useEffect } from "react";
import { KeepPlace } from "./KeepPlace.tsx";
import type { Row } from "./rows.ts";
import type { Shown } from "./shown.ts";

/** Up to here every row is on the page, so that the browser can search and copy the whole diff. */
const WHOLE_ROWS = 1_000;
const LINE_PX = matchMedia("(pointer: coarse)").matches ? 28 : 20;
const ESTIMATED_PX = { notices: 0, gap: 28, line: LINE_PX, comment: 90, draft: 130 };

interface RowListProps {
  scroller: RefObject<HTMLDivElement | null>;
  shown: Shown;
  rows: readonly Row[];
  renderRow(row: Row): ReactNode;
  /** A row that stays on the page when it is scrolled away, as drafts do. */
  keptKey?: string;
  /** A row to scroll to, once it is there. */
  linkedKey?: string;
}

/** Scrolls through any number of rows. They lie in the normal flow, with margins for those left out. */
export function RowList({ scroller, shown, rows, renderRow, keptKey, linkedKey }: RowListProps): ReactNode {
  const isWhole = rows.length <= WHOLE_ROWS;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => ESTIMATED_PX[rows[index]?.kind ?? "line"],
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    overscan: 30,
    rangeExtractor: useCallback(
      (range: Range) => {
        if (isWhole) return [...rows.keys()];
        const indexes = new Set(defaultRangeExtractor(range));
        rows.forEach(({ kind, key }, index) => {
          if (kind === "draft" || key === keptKey) indexes.add(index);
        });
        return [...indexes].sort((a, b) => a - b);
      },
      [rows, isWhole, keptKey],
    ),
  });
  // With no row left out, nothing was estimated, so there is nothing to correct.
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = isWhole ? () => false : undefined;

  const items = virtualizer.getVirtualItems();
  const linked = items.length > 0 ? rows.findIndex(({ key }) => key === linkedKey) : -1;
  // A link scrolls once, and not again when edits shift its row.
  useEffect(() => {
    if (linked >= 0) virtualizer.scrollToIndex(linked, { align: "center" });
  }, [linkedKey, linked >= 0]);

  // Each draft heads a group of its own. React then never moves it to reorder the lines around it,
  // which would interrupt an input method and close a phone's keyboard.
  const groups = [{ key: "top", children: [] as ReactNode[] }];
  let end = 0;
  for (const item of items) {
    const row = rows[item.index];
    if (!row) continue;
    if (row.kind === "draft") groups.push({ key: row.key, children: [] });
    groups.at(-1)?.children.push(
      <div
        key={row.key}
        ref={virtualizer.measureElement}
        data-index={item.index}
        style={{ marginTop: item.start - end }}
      >
        {renderRow(row)}
      </div>,
    );
    end = item.end;
  }

  return (
    <div ref={scroller} className="diff">
      <KeepPlace
        scroller={scroller}
        shown={shown}
        rows={rows}
        estimateTop={(index) => virtualizer.measurementsCache[index]?.start}
      >
        <div style={{ paddingBottom: virtualizer.getTotalSize() - end }}>
          {groups.map(({ key, children }) => (
            <Fragment key={key}>{children}</Fragment>
          ))}
        </div>
      </KeepPlace>
    </div>
  );
}
