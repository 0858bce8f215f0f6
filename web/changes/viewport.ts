import { LIMITS } from "../../src/protocol/limits.ts";
import { headerKey, type Row } from "./rows.ts";

// Decides which rows are on the page, and holds what is being read still while rows come, go and change size around it.

const MARGIN_PX = 400;
/** Up to here the rest is added while nothing happens, so that the browser can search and copy all of it. */
const WHOLE_PX = 40_000;
/** How many rows that are out of view are added in one task: those in the margin, and the rest when idle. */
const ROWS_AT_ONCE = { near: 12, idle: 40 };
const IDLE_MS = 40;

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
const LINE_PX = IS_TOUCH ? 28 : 20;
const BAR_PX = IS_TOUCH ? 45 : 37;

export function estimateOf(row: Row): number {
  const { additions = 0, deletions = 0 } = row.file.entry.counts ?? {};
  const lines = Math.min(LIMITS.diffLines, additions + deletions + 6);
  if (row.kind === "line" || row.kind === "loading") return row.kind === "line" ? LINE_PX : lines * LINE_PX;
  if (row.kind === "comment" || row.kind === "draft" || row.kind === "images") return 130;
  return row.kind === "notices" ? 0 : BAR_PX;
}

interface Layout {
  rows: readonly Row[];
  /** Of each row, and then of the end. */
  tops: Float64Array;
}

/** A row, and how far it is below the top of the view. */
interface Anchor {
  index: number;
  offset: number;
}

export interface Plan extends Layout {
  /** The rows to draw, in order. Each has its file's header with it. */
  indexes: number[];
  height: number;
  anchor?: Anchor;
  /** Where the view will be, with its margins. */
  first: number;
  last: number;
  /** Rows that are wanted, and left for a later task. */
  owed?: "near" | "idle";
  /** The rows between which none is missing. */
  covered: { first: number; last: number };
}

export interface Viewport {
  /** The ref of the element that scrolls. */
  attach(element: HTMLElement | null): (() => void) | undefined;
  /** The ref of each row's element, which has the row's key as `data-key`. */
  measure(element: HTMLElement | null): (() => void) | undefined;
  /** `kept` rows stay on the page when they are scrolled away. */
  plan(rows: readonly Row[], isKept: (row: Row) => boolean): Plan;
  /** Call it once the plan is drawn. */
  settle(plan: Plan): void;
  /** Puts a row that far below the top of the view, or else a third of the way down unless it is well in view already. */
  show(key: string, offset?: number): void;
  /** A row in view that can be found again, unless the view is at the very top. */
  place(): { row: Row; offset: number } | undefined;
  /** The row with the focus if it is in view, and else the first that is. */
  reading(): Row | undefined;
  elementOf(key: string): HTMLElement | undefined;
}

interface Listeners {
  /** It is urgent when a blank would be painted otherwise. */
  redraw(isUrgent: boolean): void;
  /** `byReader` is false where the scroll only kept their place, or was asked for. */
  onScroll(byReader: boolean): void;
}

export function createViewport({ redraw, onScroll }: Listeners): Viewport {
  const heights = new Map<string, number>();
  const elements = new Map<string, HTMLElement>();
  const unmeasured = new Set<HTMLElement>();
  let scroller: HTMLElement | undefined;
  let drawn: Layout = { rows: [], tops: new Float64Array(1) };
  let covered = { first: 0, last: 0 };
  let [top, height] = [0, innerHeight];
  let wanted: { key: string; offset: number } | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;
  let isIdle = false;

  function layoutOf(rows: readonly Row[]): Layout {
    const tops = new Float64Array(rows.length + 1);
    rows.forEach((row, index) => {
      tops[index + 1] = (tops[index] ?? 0) + (heights.get(row.key) ?? estimateOf(row));
    });
    return { rows, tops };
  }

  const viewTop = (): number => scroller?.scrollTop ?? 0;

  function inView(): { row: Row; index: number; offset: number }[] {
    const from = viewTop();
    const first = indexAt(drawn, from + 1);
    return drawn.rows
      .slice(first, indexAt(drawn, from + height) + 1)
      .map((row, step) => ({ row, index: first + step, offset: (drawn.tops[first + step] ?? 0) - from }));
  }

  const hasFocus = ({ row }: { row: Row }): boolean =>
    elements.get(row.key)?.contains(document.activeElement) ?? false;

  /** The comment being typed and its line, else the first line in view that is still there, else its file. */
  function anchorIn(rows: readonly Row[]): Anchor | undefined {
    const seen = inView();
    const typing = seen.findIndex((each) => each.row.kind === "draft" && hasFocus(each));
    // The line comes first: a sent comment arrives between it and its box, and must not push it away.
    const itsLine = seen
      .slice(0, Math.max(0, typing))
      .filter(({ row }) => row.kind === "line")
      .slice(-1);
    const ownFile = seen.filter(({ row }) => row.file === seen[0]?.row.file && row.kind !== "loading");
    const candidates = [
      ...itsLine.filter(isSure),
      ...(seen[typing] ? [seen[typing]] : []),
      ...ownFile.filter(isSure),
      ...ownFile,
    ].map(({ row, offset }) => ({ key: row.key, offset }));
    const [first] = seen;
    if (first) {
      // A file that has just folded is met at its header. One that has just loaded stays where it was.
      const key = headerKey(first.row.file.entry.key);
      const header = { key, offset: ownFile.length > 0 ? 0 : first.offset - (heights.get(key) ?? BAR_PX) };
      const later = seen
        .filter((each) => isSure(each) && !ownFile.includes(each))
        .map(({ row, offset }) => ({ key: row.key, offset }));
      candidates.push(...(ownFile.length > 0 ? [header, ...later] : [...later, header]));
    }
    for (const { key, offset } of wanted ? [wanted, ...candidates] : candidates) {
      const index = rows.findIndex((row) => row.key === key);
      if (index >= 0) return { index, offset };
    }
    return undefined;
  }

  function hold(rows: readonly Row[], anchor: Anchor | undefined, changed: Iterable<Element>): void {
    for (const element of changed) {
      const key = element instanceof HTMLElement && element.isConnected && element.dataset.key;
      // A row that is hidden has no height to speak of.
      if (key && element.offsetParent) heights.set(key, element.getBoundingClientRect().height);
    }
    drawn = layoutOf(rows);
    if (anchor) top = (drawn.tops[anchor.index] ?? 0) - anchor.offset;
    if (!scroller?.offsetParent) return;
    // Setting it needlessly would stop a scroll that is gliding.
    if (Math.abs(scroller.scrollTop - top) >= 1) scroller.scrollTop = top;
    top = scroller.scrollTop;
  }

  function isCovered(margin = MARGIN_PX / 2): boolean {
    const from = viewTop();
    const [first, last] = [indexAt(drawn, from - margin), indexAt(drawn, from + height + margin)];
    return covered.first <= first && last <= covered.last;
  }

  const sizes = new ResizeObserver((changes) => {
    const before = height;
    const anchor = anchorIn(drawn.rows);
    height = scroller?.clientHeight || height;
    hold(
      drawn.rows,
      anchor,
      changes.map(({ target }) => target),
    );
    if (height !== before || !isCovered()) redraw(false);
  });

  function handleScroll(): void {
    const byReader = Math.abs(viewTop() - top) >= 1;
    top = viewTop();
    if (!isCovered()) redraw(!isCovered(0));
    onScroll(byReader);
  }

  return {
    attach(element) {
      if (!element) return undefined;
      scroller = element;
      sizes.observe(element);
      element.addEventListener("scroll", handleScroll, { passive: true });
      return () => {
        clearTimeout(idle);
        sizes.unobserve(element);
        element.removeEventListener("scroll", handleScroll);
      };
    },
    measure(element) {
      const key = element?.dataset.key;
      if (!element || !key) return undefined;
      elements.set(key, element);
      unmeasured.add(element);
      sizes.observe(element);
      return () => {
        if (elements.get(key) === element) elements.delete(key);
        sizes.unobserve(element);
      };
    },
    plan(rows, isKept) {
      const layout = layoutOf(rows);
      const anchor = anchorIn(rows);
      const from = anchor ? (layout.tops[anchor.index] ?? 0) - anchor.offset : 0;
      const [first, last] = [indexAt(layout, from - MARGIN_PX), indexAt(layout, from + height + MARGIN_PX)];
      const isWhole = (layout.tops.at(-1) ?? 0) <= WHOLE_PX;
      // Between unified and split every line is drawn anew, so those out of view go, and come back a few at a time.
      const keepsFar = hasPairs(rows) === hasPairs(drawn.rows);
      const view = { first: indexAt(layout, from), last: indexAt(layout, from + height) };
      const room = { near: ROWS_AT_ONCE.near, idle: isIdle ? ROWS_AT_ONCE.idle : 0 };
      const indexes: number[] = [];
      let header = 0;
      rows.forEach((row, index) => {
        if (row.kind === "header") header = index;
        const reach = first <= index && index <= last ? "near" : isWhole && "idle";
        const isDue = (view.first <= index && index <= view.last) || isKept(row);
        const stays = elements.has(row.key) && (keepsFar || reach === "near");
        // The margin waits when the view itself has many rows to add.
        if (isDue && !elements.has(row.key)) room.near--;
        if (!isDue && !(reach && (stays || room[reach]-- > 0))) return;
        if (index > header && (indexes.at(-1) ?? -1) < header) indexes.push(header);
        indexes.push(index);
      });
      const owed = room.near < 0 ? "near" : room.idle < 0 ? "idle" : undefined;
      const covered = owed === "near" ? view : { first, last };
      return { ...layout, indexes, height, anchor, first, last, owed, covered };
    },
    settle(plan) {
      hold(plan.rows, plan.anchor, unmeasured);
      unmeasured.clear();
      [covered, wanted, isIdle] = [plan.covered, undefined, false];
      clearTimeout(idle);
      if (!scroller?.offsetParent) return;
      // The rows may have turned out shorter than was guessed.
      if (!isCovered(0)) return redraw(false);
      const owed = isCovered() ? plan.owed : "near";
      const later = (): void => {
        isIdle = owed === "idle";
        redraw(false);
      };
      if (owed) idle = setTimeout(later, owed === "idle" ? IDLE_MS : 0);
    },
    show(key, offset) {
      const now = inView().find(({ row }) => row.key === key)?.offset ?? 0;
      if (offset === undefined && now > 2 * BAR_PX && now < height / 2) return;
      wanted = { key, offset: offset ?? height / 3 };
      redraw(false);
    },
    place() {
      const seen = viewTop() > 0 ? inView() : [];
      return seen.find(isSure) ?? seen[0];
    },
    reading() {
      const seen = inView();
      return (seen.find(hasFocus) ?? seen[0])?.row;
    },
    elementOf: (key) => elements.get(key),
  };
}

function hasPairs(rows: readonly Row[]): boolean {
  return rows.some(({ file }) => file.isSplit);
}

/** Its key will name the same thing after an edit. */
function isSure({ row }: { row: Row }): boolean {
  return row.kind === "header" || (row.kind === "line" && !row.isRepeated);
}

/** The row at that distance from the top. */
function indexAt({ rows, tops }: Layout, y: number): number {
  let [low, high] = [0, Math.max(0, rows.length - 1)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((tops[middle] ?? 0) <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}
