import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { FileHistory } from "../../src/protocol/changes.ts";
import { clip } from "../../src/protocol/clip.ts";
import type { DiffLine } from "../../src/protocol/diff.ts";
import type { Comment } from "../../src/protocol/run.ts";
import { useReadOnly } from "../ui/read-only.tsx";
import { CommentCard } from "./CommentCard.tsx";
import { CommentForm } from "./CommentForm.tsx";
import { closeDraft, type Draft, draftKey, openDraft } from "./drafts.ts";
import { fileTypeOf, loadHighlighter } from "./grammars.ts";
import { Line } from "./Line.tsx";
import { Notices } from "./Notices.tsx";
import { painterOf } from "./paint.ts";
import { RowList } from "./RowList.tsx";
import { commentKey, type Row, rowsOf } from "./rows.ts";
import { anchorOf, type Shown } from "./shown.ts";
import "./diff.css";

const QUOTE_CHARS = 500;
const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export interface Discussion {
  comments: readonly Comment[];
  drafts: readonly Draft[];
  linkedComment?: string;
}

const NO_DISCUSSION: Discussion = { comments: [], drafts: [] };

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
  const { comments, linkedComment } = discussion ?? NO_DISCUSSION;
  const { drafts } = discussion && !isReadOnly ? discussion : NO_DISCUSSION;
  const fileType = fileTypeOf(file.path);
  // Without its grammar a diff is plain, and no less usable, so a failure here is not reported.
  const { data: highlighter } = useQuery({
    queryKey: ["highlighter", fileType],
    queryFn: () => loadHighlighter(fileType),
    staleTime: "static",
  });
  const paint = useMemo(() => painterOf(shown.diff, highlighter), [shown, highlighter]);
  const rows = useMemo(() => rowsOf(shown, comments, drafts), [shown, comments, drafts]);
  const scroller = useRef<HTMLDivElement>(null);

  // The line numbers are one tab stop, and the arrow keys move it.
  const [focused, setFocused] = useState<string>();
  const tabStop = rows.find(({ key }) => key === focused) ?? rows.find(({ kind }) => kind === "line");
  const lineNumbers = (): HTMLElement[] => [
    ...(scroller.current?.querySelectorAll<HTMLElement>("button.gutter") ?? []),
  ];
  const moveFocus = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    if (!step) return;
    const numbers = lineNumbers();
    const index = numbers.indexOf(event.target as HTMLElement);
    if (index < 0) return;
    event.preventDefault();
    numbers[index + step]?.focus();
  };

  const beginComment = useCallback(
    (line: DiffLine): void => {
      const anchor = anchorOf(shown, line);
      if (!anchor) return;
      // A phone opens its keyboard only for a box that is focused during the tap.
      flushSync(() => openDraft(runId, { ...anchor, lineText: clip(line.text, QUOTE_CHARS) }));
      const box = document.getElementById(draftKey(anchor));
      box?.focus({ preventScroll: true });
      box?.closest("form")?.scrollIntoView({ block: "nearest" });
    },
    [runId, shown],
  );
  const endComment = (draft: Draft): void => {
    const form = document.getElementById(draftKey(draft))?.closest("form");
    if (form?.contains(document.activeElement)) {
      const isAbove = (number: Node): boolean =>
        form.compareDocumentPosition(number) === Node.DOCUMENT_POSITION_PRECEDING;
      lineNumbers().findLast(isAbove)?.focus({ preventScroll: true });
    }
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
            isTabStop={row === tabStop}
            onFocus={setFocused}
            onComment={discussion && !isReadOnly && !shown.write?.blocked ? beginComment : undefined}
          />
        );
      case "comment":
        return (
          <CommentCard comment={row.comment} quote={row.quote} isLinked={row.comment.id === linkedComment} />
        );
      case "draft":
        return <CommentForm draft={row.draft} quote={row.quote} onClose={() => endComment(row.draft)} />;
    }
  };
  return (
    <RowList
      scroller={scroller}
      shown={shown}
      rows={rows}
      renderRow={renderRow}
      keptKey={tabStop?.key}
      linkedKey={linkedComment && commentKey(linkedComment)}
      onKeyDown={moveFocus}
    />
  );
}
