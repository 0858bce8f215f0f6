import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useCallback, useLayoutEffect, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { FileHistory } from "../../src/protocol/run/changes.ts";
import type { Comment } from "../../src/protocol/run/comments.ts";
import type { DiffLine } from "../../src/protocol/run/diff.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { CommentCard } from "../comments/CommentCard.tsx";
import { CommentForm } from "../comments/CommentForm.tsx";
import { closeDraft, type Draft, draftKey, openDraft } from "../comments/drafts.ts";
import { Remark } from "../comments/Remark.tsx";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { useReadOnly } from "../ui/read-only.tsx";
import { fileTypeOf, loadHighlighter } from "./grammars.ts";
import { Line } from "./Line.tsx";
import { Notices } from "./Notices.tsx";
import { painterOf } from "./paint.ts";
import { RowList } from "./RowList.tsx";
import { commentKey, type Row, rowsOf } from "./rows.ts";
import { anchorOf, isAmong, numberOn, positionOf, rangeOf, type Shown } from "./shown.ts";
import { useLineCursor } from "./useLineCursor.ts";
import "./diff.css";

const QUOTE_CHARS = 500;

export interface Discussion {
  /** All the run's, through which comments are followed. */
  writes: readonly Write[];
  comments: readonly Comment[];
  drafts: readonly Draft[];
  linkedComment?: string;
}

const NO_DISCUSSION: Discussion = { writes: [], comments: [], drafts: [] };

interface DiffProps {
  runId: string;
  file: FileHistory;
  shown: Shown;
  /** Absent where lines take no comments. */
  discussion?: Discussion;
}

export function Diff({ runId, file, shown, discussion }: DiffProps): ReactNode {
  const { t } = useTranslation("changes");
  const isReadOnly = useReadOnly();
  const { writes, comments, linkedComment } = discussion ?? NO_DISCUSSION;
  const { drafts } = discussion && !isReadOnly ? discussion : NO_DISCUSSION;
  const fileType = fileTypeOf(file.path);
  // Without its grammar a diff is plain, and no less usable, so a failure here is not reported.
  const { data: highlighter } = useQuery({
    queryKey: ["highlighter", fileType],
    queryFn: () => loadHighlighter(fileType),
    staleTime: "static",
  });
  const paint = useMemo(() => painterOf(shown.diff, highlighter), [shown, highlighter]);
  const rows = useMemo(() => rowsOf(shown, writes, comments, drafts), [shown, writes, comments, drafts]);
  const scroller = useRef<HTMLDivElement>(null);
  const { cursorKey, setCursorKey } = useLineCursor(scroller, rows, discussion !== undefined);

  // Lines are drawn again only when their own props change, so the handler must not follow the rows.
  const latestRows = useRef(rows);
  useLayoutEffect(() => {
    latestRows.current = rows;
  });
  const beginComment = useCallback(
    (line: DiffLine, extendsRange = false): void => {
      const draft = (extendsRange && extendedTo(line, shown, latestRows.current)) || begunOn(line, shown);
      if (!draft) return;
      // A phone opens its keyboard only for a box that is focused during the tap.
      flushSync(() => openDraft(runId, draft));
      const box = document.getElementById(draftKey(draft));
      box?.focus({ preventScroll: true });
      box?.closest("form")?.scrollIntoView({ block: "nearest" });
    },
    [runId, shown],
  );
  const takesComments = discussion !== undefined && !isReadOnly && !shown.write?.blocked;
  useShortcuts({
    comment() {
      const row = rows.find(({ key }) => key === cursorKey);
      const isOnCursor = Boolean(scroller.current?.querySelector(".gutter:focus"));
      return takesComments && isOnCursor && row?.kind === "line" && beginComment(row.line);
    },
  });

  /** Takes the focus from a comment's box to its line. */
  const leaveComment = (draft: Draft): void => {
    const form = document.getElementById(draftKey(draft))?.closest("form");
    if (!form?.contains(document.activeElement)) return;
    const numbers = [...(scroller.current?.querySelectorAll<HTMLElement>(".gutter") ?? [])];
    const isAbove = (number: Node): boolean =>
      form.compareDocumentPosition(number) === Node.DOCUMENT_POSITION_PRECEDING;
    numbers.findLast(isAbove)?.focus({ preventScroll: true });
  };
  const endComment = (draft: Draft): void => {
    leaveComment(draft);
    closeDraft(runId, draft);
  };

  const renderRow = (row: Row): ReactNode => {
    switch (row.kind) {
      case "notices":
        return <Notices file={file} shown={shown} />;
      case "gap":
        return <p className="gap">{t("diff.gap", { count: row.lines })}</p>;
      case "line":
        return (
          <Line
            rowKey={row.key}
            line={row.line}
            paint={paint}
            isTabStop={row.key === cursorKey}
            isInRange={row.isInRange}
            onFocus={setCursorKey}
            onComment={takesComments ? beginComment : undefined}
          />
        );
      case "comment":
        return (
          <Remark
            // The evidence quotes the lines that are gone.
            quote={row.comment.evidence && row.quote?.reason === "outdated" ? undefined : row.quote}
            lineText={row.comment.lineText}
            isLinked={row.comment.id === linkedComment}
          >
            <CommentCard comment={row.comment} />
          </Remark>
        );
      case "draft":
        return (
          <CommentForm
            draft={row.draft}
            quote={row.quote}
            onLeave={() => leaveComment(row.draft)}
            onClose={() => endComment(row.draft)}
          />
        );
    }
  };
  return (
    <RowList
      scroller={scroller}
      shown={shown}
      rows={rows}
      renderRow={renderRow}
      keptKey={cursorKey}
      linkedKey={linkedComment && commentKey(linkedComment)}
    />
  );
}

function begunOn(line: DiffLine, shown: Shown): Draft | undefined {
  const anchor = anchorOf(shown, positionOf(line));
  return anchor && { ...anchor, lineText: clip(line.text, QUOTE_CHARS) };
}

/** The nearest open box, stretched to this line. A range keeps to one side of the diff. */
function extendedTo(line: DiffLine, shown: Shown, rows: readonly Row[]): Draft | undefined {
  const [nearest] = rows
    .flatMap((row) => {
      if (row.kind !== "draft" || row.place.outdated) return [];
      const number = numberOn(row.place.side, line);
      return number ? { ...row, number, distance: Math.abs(number - row.place.endLine) } : [];
    })
    .sort((a, b) => a.distance - b.distance);
  if (!nearest) return undefined;
  const { place, number, key } = nearest;
  const lines = number < place.line ? { ...place, line: number } : { ...place, endLine: number };
  const quoted = shown.diff.sections.flat().filter((each) => isAmong(lines, each));
  const range = rangeOf(shown, lines);
  return range && { ...range, key, lineText: clip(quoted.map(({ text }) => text).join("\n"), QUOTE_CHARS) };
}
