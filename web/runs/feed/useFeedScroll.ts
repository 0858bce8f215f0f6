import { useVirtualizer, type Virtualizer } from "@tanstack/react-virtual";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** A row of one line, which most are. */
const ROW_PX = 28;
const END_SLACK_PX = 4;

/** The top row of each feed that was left part-way up, so that a look at Changes does not lose the place. */
const places = new Map<string, number>();

interface FeedScroll {
  scroller: RefObject<HTMLElement | null>;
  content: RefObject<HTMLDivElement | null>;
  list: Virtualizer<HTMLElement, Element>;
  following: boolean;
  jumpToEnd(): void;
}

/** Renders only the rows in view, and keeps to the end for as long as the reader is there. */
export function useFeedScroll(runId: string, count: number): FeedScroll {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(!places.has(runId));
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    initialOffset: () => (places.get(runId) ?? count) * ROW_PX,
    overscan: 10,
    paddingStart: 12,
  });

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || !content.current) return;
    let lastTop = view.scrollTop;

    // Rows that grow leave the end behind too, so only a move upwards means that the reader left it.
    const onScroll = (): void => {
      const atEnd = view.scrollHeight - view.clientHeight - view.scrollTop <= END_SLACK_PX;
      if (atEnd) places.delete(runId);
      else if (view.scrollTop < lastTop || places.has(runId)) places.set(runId, list.range?.startIndex ?? 0);
      lastTop = view.scrollTop;
      setFollowing(!places.has(runId));
    };
    const resizes = new ResizeObserver(() => {
      if (!places.has(runId)) view.scrollTop = view.scrollHeight;
      onScroll();
    });
    // At the end, the observer alone moves the view. Elsewhere, rows above it must not shift what is read.
    list.shouldAdjustScrollPositionOnItemSizeChange = ({ start }) =>
      places.has(runId) && start < view.scrollTop;

    resizes.observe(view);
    resizes.observe(content.current);
    view.addEventListener("scroll", onScroll, { passive: true });
    return () => {
      resizes.disconnect();
      view.removeEventListener("scroll", onScroll);
    };
  }, [runId, list]);

  function jumpToEnd(): void {
    places.delete(runId);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    scroller.current?.focus();
  }

  return { scroller, content, list, following, jumpToEnd };
}
