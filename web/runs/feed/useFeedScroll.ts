import { useVirtualizer, type Virtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type FeedEntry, keyOf } from "./items.ts";

/** A row of one line, which most are. */
const ROW_PX = 28;
const END_SLACK_PX = 2;

/** The key of the top row of each feed that was left part-way up, so that a look at Changes does not lose the place. */
const places = new Map<string, number>();

/** Whether the reader left the feed at a row from before this event. */
export function wasLeftBefore(runId: string, seq: number): boolean {
  return Math.abs(places.get(runId) ?? seq) < seq;
}

interface FeedScroll {
  scroller: RefObject<HTMLElement | null>;
  content: RefObject<HTMLDivElement | null>;
  list: Virtualizer<HTMLElement, Element>;
  following: boolean;
  jumpToEnd(): void;
  /** Makes a change that the reader asked for, such as opening a fold, without following the end away from it. */
  stayFor(change: () => void): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Renders only the rows in view, and keeps to the end for as long as the reader is there. */
export function useFeedScroll(runId: string, rows: readonly FeedEntry[]): FeedScroll {
  const count = rows.length;
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(!places.has(runId));
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => (rows[index] ? keyOf(rows[index]) : index), [rows]),
    estimateSize: () => ROW_PX,
    initialOffset: () => indexOf(rows, places.get(runId)) * ROW_PX,
    // The row being read stays put when earlier ones load above it. Keeping to the end is done below.
    anchorTo: "end",
    scrollEndThreshold: -1,
    overscan: 10,
    paddingStart: 12,
    useFlushSync: false,
  });

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || !content.current) return;
    let lastTop = view.scrollTop;

    const onScroll = (): void => {
      if (isAtEnd(view)) places.delete(runId);
      else if (view.scrollTop < lastTop || places.has(runId)) {
        places.set(runId, topKeyOf(list, view));
      }
      lastTop = view.scrollTop;
      setFollowing(!places.has(runId));
    };
    const follow = (): void => {
      if (places.has(runId)) return;
      view.scrollTop = view.scrollHeight;
      lastTop = view.scrollTop;
    };
    // Away from the end, a row above the view that changes size must not shift what is being read.
    list.shouldAdjustScrollPositionOnItemSizeChange = ({ start }) =>
      places.has(runId) && start < view.scrollTop;

    // Anything on the page that resizes the feed, even for an instant, can make the browser scroll it up.
    // That is undone before a scroll event reports it, so every move up that is reported is the reader's.
    const mutations = new MutationObserver(follow);
    mutations.observe(document.body, { subtree: true, childList: true, attributeFilter: ["style"] });
    const resizes = new ResizeObserver(follow);
    resizes.observe(view);
    resizes.observe(content.current);
    view.addEventListener("scroll", onScroll, { passive: true, capture: true });
    return () => {
      mutations.disconnect();
      resizes.disconnect();
      view.removeEventListener("scroll", onScroll, { capture: true });
    };
  }, [runId, list]);

  function jumpToEnd(): void {
    places.delete(runId);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    scroller.current?.focus();
  }

  function stayFor(change: () => void): void {
    const view = scroller.current;
    if (!view) return;
    places.set(runId, topKeyOf(list, view));
    flushSync(change);
    if (isAtEnd(view)) places.delete(runId);
    setFollowing(!places.has(runId));
  }

  function onKeyDown(event: KeyboardEvent): void {
    // The diff beside the feed has shortcuts on these.
    if (/^(Arrow|Page)(Up|Down)$/.test(event.key)) event.stopPropagation();
    // The browser's own glide to either end is cut short by the rows that get measured on the way.
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    if (event.key === "End") jumpToEnd();
    else scroller.current?.scrollTo({ top: 0 });
  }

  return { scroller, content, list, following, jumpToEnd, stayFor, onKeyDown };
}

function topKeyOf(list: FeedScroll["list"], view: HTMLElement): number {
  return Number(list.getVirtualItemForOffset(view.scrollTop)?.key ?? 0);
}

/** With no place, or one that a rewind has folded away, the end. */
function indexOf(rows: readonly FeedEntry[], key: number | undefined): number {
  const index = rows.findIndex((row) => keyOf(row) === key);
  return index < 0 ? rows.length : index;
}

function isAtEnd(view: HTMLElement): boolean {
  return view.scrollHeight - view.clientHeight - view.scrollTop <= END_SLACK_PX;
}
