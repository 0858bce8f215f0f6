import { useState } from "react";
import { flushSync } from "react-dom";
import { useShortcuts } from "../shortcuts/bindings.ts";
import type { Row } from "./rows.ts";
import type { Commenting } from "./useCommenting.ts";
import type { Viewport } from "./viewport.ts";

const PAGE_ROWS = 20;

interface LineCursor {
  /** The row that has the scroll's one tab stop among its lines and gaps. */
  cursorKey: string | undefined;
  setCursorKey(key: string): void;
  focusRow(key: string): void;
}

type Fits = (row: Row, index: number, from: number) => boolean;

/** Moves the focus from line to line. The page's main scroll, which takes comments, also takes the keys from outside itself. */
export function useLineCursor(viewport: Viewport, rows: readonly Row[], commenting?: Commenting): LineCursor {
  const [chosen, setCursorKey] = useState<string>();
  const cursor = rows.find(({ key }) => key === chosen) ?? rows.find(({ kind }) => kind === "line");
  const hasFocus = (row?: Row): boolean =>
    (row && viewport.elementOf(row.key)?.contains(document.activeElement)) ?? false;

  function focusRow(key: string): void {
    const isOnOldSide = document.activeElement?.matches(".pair > :first-child *");
    // A long scroll has only the rows in view on the page, and the cursor's.
    flushSync(() => setCursorKey(key));
    const stops = [...(viewport.elementOf(key)?.querySelectorAll<HTMLElement>("[tabindex='0']") ?? [])];
    const stop = stops.at(isOnOldSide ? 0 : -1);
    stop?.focus({ preventScroll: true });
    stop?.scrollIntoView({ block: "nearest" });
  }

  /** The nearest stop that fits, counting from the row with the focus or the top of the view. */
  function find(step: 1 | -1, fits: Fits): Row | undefined {
    const reading = viewport.reading();
    const from = reading ? rows.indexOf(reading) - (hasFocus(reading) ? 0 : step) : -1;
    // A file that is still loading may hold the stop, so nothing leaps over it.
    const isIt = (row: Row, index: number): boolean =>
      (index - from) * step > 0 && (row.kind === "loading" || (isStop(row) && fits(row, index, from)));
    return step > 0 ? rows.find(isIt) : rows.findLast(isIt);
  }

  function move(step: 1 | -1, fits: Fits, within?: Row): boolean {
    const isElsewhere = document.activeElement?.closest("[data-decision], [data-view=activity]");
    if (!hasFocus(viewport.reading()) && (!commenting || isElsewhere)) return false;
    commenting?.dropPicked();
    const row = find(step, fits);
    if (within && row?.file !== within.file) return true;
    if (row?.kind === "loading") viewport.show(row.key);
    else if (row) focusRow(row.key);
    return true;
  }

  /** That many rows on, or as far as the lines go. */
  function leap(step: 1 | -1, distance: number, within?: Row): boolean {
    const isEdge = (row: Row): boolean => isStop(row) && (!within || row.file === within.file);
    const edge = step > 0 ? rows.findLastIndex(isEdge) : rows.findIndex(isEdge);
    const isFarEnough: Fits = (_row, index, from) => index === edge || Math.abs(index - from) >= distance;
    return move(step, isFarEnough, within);
  }

  const isNotable: Fits = (row, index) =>
    (isChanged(row) && !isChanged(rows[index - 1])) ||
    rows[index + 1]?.kind === "comment" ||
    rows[index + 1]?.kind === "draft";

  function pickOn(step: 1 | -1): boolean {
    if (!commenting || cursor?.kind !== "line" || !hasFocus(cursor)) return false;
    const next = find(step, () => true);
    if (next?.kind !== "line" || next.file !== cursor.file) return true;
    const side = document.activeElement?.matches(".pair > :first-child *") ? 0 : -1;
    const [from, to] = [cursor, next].map(({ lines }) => lines.at(side) ?? lines.find(Boolean));
    if (from && to) commenting.pickOn(cursor.shown, from, to);
    focusRow(next.key);
    return true;
  }

  useShortcuts({
    nextLine: () => leap(1, 1),
    previousLine: () => leap(-1, 1),
    pageDown: () => leap(1, PAGE_ROWS),
    pageUp: () => leap(-1, PAGE_ROWS),
    lastLine: () => leap(1, Infinity, viewport.reading()),
    firstLine: () => leap(-1, Infinity, viewport.reading()),
    nextChange: () => move(1, isNotable),
    previousChange: () => move(-1, isNotable),
    pickDown: () => pickOn(1),
    pickUp: () => pickOn(-1),
    leaveBox: () => commenting?.dropPicked() ?? false,
  });
  return { cursorKey: cursor?.key, setCursorKey, focusRow };
}

function isStop({ kind }: Row): boolean {
  return kind === "line" || kind === "gap";
}

function isChanged(row: Row | undefined): boolean {
  return row?.kind === "line" && row.lines.some((line) => line?.kind !== "context");
}
