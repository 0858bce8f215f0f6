import { useRouter } from "@tanstack/react-router";
import { useMemo } from "react";
import { stored } from "../ui/storage.ts";
import { useAddress } from "./address.ts";
import type { Target } from "./DiffScroll.tsx";

/**
 * Where the reader was, for when they come back: by Back or a reload, or by an address that leads to no place of its own.
 * The browser cannot restore that itself, since the rows come and go.
 */
export function useBookmark(
  scroll: string,
  visits: number,
  isUsable: (place: Target) => boolean,
): [place: Target | undefined, keep: (place: Target | undefined) => void] {
  const { history } = useRouter();
  const { file, write, comment } = useAddress();
  const named = [file, write, comment].filter(Boolean).join();
  const latest = stored("sessionStorage", `place:${scroll}`);
  const ofVisit = (): typeof latest =>
    stored("sessionStorage", `place:${scroll}:${named}:${history.location.state.key}:${visits}`);

  const place = useMemo(() => {
    const json = ofVisit().read() ?? (named ? undefined : latest.read());
    const kept: Target | undefined = json ? JSON.parse(json) : undefined;
    return kept && isUsable(kept) ? { ...kept, comment } : undefined;
  }, [scroll, named, visits]);
  function keep(next: Target | undefined): void {
    for (const entry of [latest, ofVisit()]) entry.write(JSON.stringify(next) ?? "");
  }
  return [place, keep];
}
