import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { type RefObject, useLayoutEffect, useRef } from "react";
import type { Run } from "../../src/protocol/api/run.ts";
import { stored } from "../ui/storage.ts";

/**
 * Keeps how many runs were loaded and how far they were scrolled, for each entry of the browser's history, and goes
 * back there, also after a reload. The ref is for the element that scrolls.
 */
export function usePlace(runs: UseInfiniteQueryResult<Run[]>): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  const restored = useRef<string>(undefined);
  // The address changes while the list is still shown.
  const entry = useLocation({
    select: ({ pathname, state }) => (pathname === "/" ? (state.key ?? "") : undefined),
  });
  const count = runs.isPlaceholderData ? undefined : runs.data?.length;
  const { hasNextPage, isFetching, isError, fetchNextPage } = runs;

  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller || entry === undefined || count === undefined) return;
    const place = stored("sessionStorage", `run-list:${entry}`);
    if (restored.current !== entry) {
      const [loaded = 0, top = 0] = place.read()?.split(" ").map(Number) ?? [];
      if (count < loaded && hasNextPage && !isError) {
        if (!isFetching) void fetchNextPage();
        return;
      }
      scroller.scrollTop = top;
      restored.current = entry;
    }
    const keep = (): void => place.write(`${count} ${scroller.scrollTop}`);
    keep();
    scroller.addEventListener("scroll", keep);
    return () => scroller.removeEventListener("scroll", keep);
  }, [entry, count, hasNextPage, isFetching, isError, fetchNextPage]);
  return ref;
}
