import { ArrowDownFromLine, ArrowUpFromLine, UnfoldVertical } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "../../src/protocol/limits.ts";
import { API_ROOT } from "../api/client.ts";
import { CommentCard } from "../comments/CommentCard.tsx";
import { CommentForm } from "../comments/CommentForm.tsx";
import { closeDraft } from "../comments/drafts.ts";
import { Remark } from "../comments/Remark.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Notices } from "./Notices.tsx";
import type { Gap, Row, Stretch } from "./rows.ts";
import type { Shown } from "./shown.ts";
import { queryOf } from "./useDiffs.ts";
import type { FileActions } from "./useFiles.ts";
import { estimateOf } from "./viewport.ts";
import { visible } from "./visible.ts";

const OPENED_AT_ONCE = 20;

interface RowViewProps {
  runId: string;
  row: Row;
  actions: FileActions;
  isTabStop: boolean;
  linkedComment?: string;
  /** Takes the focus to the line above, if it is in this row. */
  onLeave(row: Row): void;
  onOpen(row: Row, stretch: Stretch): void;
}

/** Whatever lies between a file's lines. */
export const RowView = memo(function RowView({
  runId,
  row,
  actions,
  isTabStop,
  linkedComment,
  onLeave,
  onOpen,
}: RowViewProps): ReactNode {
  const { t } = useTranslation("changes");
  const { entry, isCurrent, error } = row.file;
  switch (row.kind) {
    case "loading":
      return <div style={{ height: estimateOf(row) }} />;
    case "notices":
      return <Notices shown={row.shown} />;
    case "images":
      return (
        <div className="flex divide-x">
          {row.shown.diff.images?.slice(entry.before?.hash === entry.after?.hash ? -1 : 0).map((side) => (
            <Picture key={side} runId={runId} shown={row.shown} side={side} />
          ))}
        </div>
      );
    case "error":
      return <ErrorNote error={error} onRetry={() => actions.retry(entry.key)} className="rounded-none" />;
    case "cut":
      return (
        <div className="flex flex-wrap items-center justify-center gap-x-3 gap-y-1 bg-surface-sunken px-4 py-2 text-ink-muted">
          {t(`diff.${row.cut}`, { lines: LIMITS.diffLines, kilobytes: LIMITS.diffFileBytes / 1024 })}
          <Button size="sm" loading={!isCurrent} onClick={() => actions.loadFull(entry.key)}>
            {t("diff.loadFull")}
          </Button>
        </div>
      );
    case "gap":
      return <GapBar gap={row} tabIndex={isTabStop ? 0 : -1} onOpen={onOpen} />;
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
        <>
          <CommentForm
            draft={row.draft}
            quote={row.quote}
            onLeave={() => onLeave(row)}
            onClose={() => {
              onLeave(row);
              closeDraft(runId, row.draft);
            }}
          />
          <p className="not-pointer-coarse:hidden bg-surface-sunken px-3 pb-2 text-ink-muted text-xs">
            {t("diff.tapRange")}
          </p>
        </>
      );
    default:
      return null;
  }
});

function GapBar({
  gap,
  tabIndex,
  onOpen,
}: { gap: Row & Gap; tabIndex: number } & Pick<RowViewProps, "onOpen">): ReactNode {
  const { t } = useTranslation("changes");
  const [first, last] = gap.stretch;
  const count = last - first + 1;
  const step = (end: "first" | "last", stretch: Stretch, icon: ReactNode): ReactNode => {
    const label = t(`diff.open.${end}`, { lines: OPENED_AT_ONCE });
    return (
      <button
        type="button"
        tabIndex={tabIndex}
        aria-label={label}
        title={label}
        onClick={() => onOpen(gap, stretch)}
      >
        {icon}
      </button>
    );
  };
  const isLong = count > OPENED_AT_ONCE;
  return (
    <div className="gap">
      <div>
        {isLong &&
          gap.at !== "start" &&
          step("first", [first, first + OPENED_AT_ONCE - 1], <ArrowDownFromLine />)}
        {isLong && gap.at !== "end" && step("last", [last - OPENED_AT_ONCE + 1, last], <ArrowUpFromLine />)}
      </div>
      <button
        type="button"
        tabIndex={tabIndex}
        title={t("diff.open.all")}
        onClick={() => onOpen(gap, gap.stretch)}
      >
        <UnfoldVertical />
        {t("diff.gap", { count })}
        {gap.within && <code>{visible(gap.within.slice(0, 200))}</code>}
      </button>
    </div>
  );
}

function Picture({ runId, shown, side }: { runId: string; shown: Shown; side: "old" | "new" }): ReactNode {
  const { t } = useTranslation("changes");
  const [size, setSize] = useState("");
  const [broken, setBroken] = useState<string>();
  const { comparison, path, before, after } = shown.entry;
  const src = `${API_ROOT}/runs/${runId}/image?${queryOf({ ...comparison, side })}`;
  return (
    <figure className="min-w-0 flex-1 p-3 text-center">
      <figcaption className="h-6 text-ink-muted text-xs">
        {before?.hash !== after?.hash && (
          <span className={side === "old" ? "text-removed" : "text-added"}>{t(`image.${side}`)}</span>
        )}{" "}
        {broken !== src && size}
      </figcaption>
      <div className="flex h-52 items-center justify-center">
        {broken === src ? (
          <p className="text-ink-muted">{t("image.broken")}</p>
        ) : (
          <img
            src={src}
            alt={`${visible(path)}, ${t(`image.${side}`)}`}
            className="chequered max-h-full max-w-full border"
            onLoad={({ currentTarget: image }) => setSize(`${image.naturalWidth} × ${image.naturalHeight}`)}
            onError={() => setBroken(src)}
          />
        )}
      </div>
    </figure>
  );
}
