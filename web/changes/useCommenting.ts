import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { DiffLine } from "../../src/protocol/run/diff.ts";
import { type Draft, draftKey, isBegun, isEdited, openDraft } from "../comments/drafts.ts";
import type { Row } from "./rows.ts";
import { anchorOf, isAmong, type Lines, linesBetween, numberOn, positionOf, type Shown } from "./shown.ts";

const QUOTE_CHARS = 500;

/** Lines that are being picked, by a drag or with Shift and the arrows. */
interface Picking {
  shown: Shown;
  from: DiffLine;
  to: DiffLine;
  byPointer: boolean;
}

export interface LineHandlers {
  /** Of the line's button. */
  nameOf(line: DiffLine): string;
  /** A click, a tap or Enter. `how` may stretch a box that is open. */
  choose(shown: Shown, line: DiffLine, how?: "stretch" | "stretchIfEmpty"): void;
  press(shown: Shown, line: DiffLine): void;
  dragOver(shown: Shown, line: DiffLine): void;
}

export interface Commenting {
  handlers: LineHandlers;
  picked?: { fileKey: string; lines: Lines };
  pickOn(shown: Shown, from: DiffLine, to: DiffLine): void;
  /** Whether there was anything to drop. */
  dropPicked(): boolean;
}

/** Every way of choosing the lines that a comment is on. */
export function useCommenting(runId: string, rows: readonly Row[]): Commenting {
  const { t } = useTranslation("changes");
  const [picking, setPicking] = useState<Picking>();
  // Lines are drawn again only when their own props change, so the handlers must not follow these.
  const latest = useRef({ rows, picking });
  useLayoutEffect(() => {
    latest.current = { rows, picking };
  });

  const { handlers, openBox } = useMemo(() => {
    function openBox(shown: Shown, lines: Lines | undefined, key?: string): void {
      if (!lines) return;
      const quoted = shown.lines.filter((line) => isAmong(lines, line)).map(({ text }) => text);
      const draft = { ...anchorOf(shown, lines), key, lineText: clip(quoted.join("\n"), QUOTE_CHARS) };
      // A phone opens its keyboard only for a box that is focused during the tap.
      flushSync(() => {
        setPicking(undefined);
        openDraft(runId, draft);
      });
      const box = document.getElementById(draftKey(draft));
      box?.focus({ preventScroll: true });
      box?.closest("form")?.scrollIntoView({ block: "nearest" });
    }
    // Translating each line's name would be a tenth of the work of scrolling.
    const names = {
      old: t("diff.commentOn.old", { line: "#" }),
      new: t("diff.commentOn.new", { line: "#" }),
    };
    const handlers: LineHandlers = {
      nameOf(diffLine) {
        const { side, line } = positionOf(diffLine);
        return names[side].replace("#", String(line));
      },
      choose(shown, line, how) {
        const { rows, picking } = latest.current;
        if (picking && !picking.byPointer)
          return openBox(picking.shown, linesBetween(picking.shown, picking.from, picking.to));
        const isSettled = how === "stretchIfEmpty" ? isBegun : isEdited;
        const box = how && nearestBox(rows, shown, line, (draft) => isSettled(runId, draft));
        openBox(shown, box ? box.lines : linesBetween(shown, line, line), box?.key);
      },
      press: (shown, line) => setPicking({ shown, from: line, to: line, byPointer: true }),
      dragOver: (shown, to) =>
        setPicking((now) => (now?.byPointer && now.shown === shown ? { ...now, to } : now)),
    };
    return { handlers, openBox };
  }, [runId, t]);

  const lines = picking && linesBetween(picking.shown, picking.from, picking.to);
  // A press that ends where it began is a click, which the line's own button hears.
  const release = useEffectEvent(() =>
    picking && picking.from !== picking.to ? openBox(picking.shown, lines) : setPicking(undefined),
  );
  useEffect(() => {
    if (!picking?.byPointer) return undefined;
    const listening = new AbortController();
    addEventListener("pointerup", () => release(), { signal: listening.signal });
    return () => listening.abort();
  }, [picking?.byPointer]);

  return {
    handlers,
    picked: picking && lines && { fileKey: picking.shown.entry.key, lines },
    pickOn: (shown, from, to) =>
      setPicking((now) => ({ shown, from: now?.shown === shown ? now.from : from, to, byPointer: false })),
    dropPicked() {
      setPicking(undefined);
      return picking !== undefined;
    },
  };
}

/** The file's nearest open box, stretched to this line. */
function nearestBox(
  rows: readonly Row[],
  shown: Shown,
  line: DiffLine,
  isSettled: (draft: Draft) => boolean,
): { key: string; lines: Lines } | undefined {
  const boxes = rows.flatMap((row) => {
    if (row.kind !== "draft" || row.file.shown !== shown || row.place.outdated) return [];
    const { key, place } = row;
    const number = numberOn(place.side, line);
    if (!number || isSettled(row.draft)) return [];
    const lines = number < place.line ? { ...place, line: number } : { ...place, endLine: number };
    return { key, lines, distance: Math.abs(number - place.endLine) };
  });
  return boxes.sort((a, b) => a.distance - b.distance)[0];
}
