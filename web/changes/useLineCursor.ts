import { type RefObject, useState } from "react";
import { flushSync } from "react-dom";
import { focusedDecision } from "../runs/useFocusKeeper.ts";
import { useShortcuts } from "../shortcuts/bindings.ts";
import type { Row } from "./rows.ts";

const PAGE_ROWS = 20;
const CURSOR = ".gutter[tabindex='0']";

interface LineCursor {
  /** The row whose line number is the diff's one tab stop. */
  cursorKey: string | undefined;
  setCursorKey(key: string): void;
}

type IsStop = (row: Row, index: number) => boolean;

/** Moves the focus from line to line. The page's main diff also takes the keys from outside itself. */
export function useLineCursor(
  scroller: RefObject<HTMLElement | null>,
  rows: readonly Row[],
  isMain: boolean,
): LineCursor {
  const [chosen, setCursorKey] = useState<string>();
  const cursor = rows.find(({ key }) => key === chosen) ?? rows.find(({ kind }) => kind === "line");

  /** Goes to the nearest line that `isStop`, counting from the row with the focus or the top of the view. */
  function move(step: 1 | -1, isStop: (from: number) => IsStop): boolean {
    const view = scroller.current;
    const focused = view?.querySelector("[data-index]:focus-within");
    if (!view || (!focused && (!isMain || focusedDecision()))) return false;
    const from = focused ? indexOf(focused) : indexOf(firstInView(view)) - step;
    const isWanted = isStop(from);
    const fits: IsStop = (row, index) =>
      row.kind === "line" && (index - from) * step > 0 && isWanted(row, index);
    const row = step > 0 ? rows.find(fits) : rows.findLast(fits);
    if (row) {
      // A long diff has only the rows in view on the page, and the cursor's.
      flushSync(() => setCursorKey(row.key));
      const number = view.querySelector<HTMLElement>(CURSOR);
      number?.focus({ preventScroll: true });
      number?.scrollIntoView({ block: "nearest" });
    }
    return true;
  }

  /** That many rows on, or as far as the lines go. */
  function leap(step: 1 | -1, distance: number): boolean {
    const isLine = ({ kind }: Row): boolean => kind === "line";
    const edge = step > 0 ? rows.findLastIndex(isLine) : rows.findIndex(isLine);
    return move(step, (from) => (_row, index) => index === edge || Math.abs(index - from) >= distance);
  }

  const isNotable: IsStop = (row, index) =>
    (isChanged(row) && !isChanged(rows[index - 1])) ||
    rows[index + 1]?.kind === "comment" ||
    rows[index + 1]?.kind === "draft";

  useShortcuts({
    nextLine: () => leap(1, 1),
    previousLine: () => leap(-1, 1),
    pageDown: () => leap(1, PAGE_ROWS),
    pageUp: () => leap(-1, PAGE_ROWS),
    lastLine: () => leap(1, rows.length),
    firstLine: () => leap(-1, rows.length),
    nextChange: () => move(1, () => isNotable),
    previousChange: () => move(-1, () => isNotable),
  });
  return { cursorKey: cursor?.key, setCursorKey };
}

function isChanged(row: Row | undefined): boolean {
  return row?.kind === "line" && row.line.kind !== "context";
}

function indexOf(element: Element | null | undefined): number {
  return Number(element?.closest("[data-index]")?.getAttribute("data-index") ?? 0);
}

/** The cursor if it can be seen, so that coming back from another control resumes there. */
function firstInView(view: HTMLElement): Element | undefined {
  const { top, bottom } = view.getBoundingClientRect();
  return [...view.querySelectorAll(CURSOR), ...view.querySelectorAll(".gutter")].find((number) => {
    const box = number.getBoundingClientRect();
    return box.top >= top && box.top < bottom;
  });
}
