import { Link } from "@tanstack/react-router";
import { ChevronRight, FoldVertical, UnfoldVertical } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { LineCounts } from "../../src/protocol/run/diff.ts";
import { StepBadge } from "../plan/StepBadge.tsx";
import { RewindButton } from "../runs/rewind/RewindButton.tsx";
import { Badge } from "../ui/Badge.tsx";
import { buttonClass, IconButton } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { TO_CHANGES } from "./address.ts";
import { EditStepper } from "./EditStepper.tsx";
import { Counts, FileMarks, FilePath, StatusLabel } from "./FileLabels.tsx";
import { type FileView, WHOLE_FILE } from "./rows.ts";
import type { Shown } from "./shown.ts";
import type { FileActions } from "./useFiles.ts";
import type { Scope } from "./useScope.ts";

interface FileHeaderProps {
  file: FileView;
  scope: Scope;
  /** It is the file being read, which the keys act on. */
  isReading: boolean;
  actions: FileActions;
  onSeen(file: FileView, isSeen: boolean): void;
}

export const FileHeader = memo(function FileHeader({
  file,
  scope,
  isReading,
  actions,
  onSeen,
}: FileHeaderProps): ReactNode {
  const { t } = useTranslation("changes");
  const { entry, shown, seen, isFolded } = file;
  const { path, history, edit } = entry;
  const counts =
    entry.counts ??
    (shown && !shown.diff.omitted && entry.status !== "blocked" ? countsOf(shown) : undefined);
  const latest = entry.writes.at(-1);
  const edits = history?.writes.length ?? 0;
  const isWhole = file.opened.includes(WHOLE_FILE);
  const hasMore = shown && shown.lines.length > shown.diff.sections.flat().length;
  return (
    <header className="flex min-h-9 flex-wrap items-center gap-x-1 border-b bg-surface pr-1.5 pl-1">
      <div className="flex min-w-0 flex-1 basis-40 items-center gap-1.5">
        <IconButton
          size="sm"
          label={t(isFolded ? "file.unfold" : "file.fold")}
          aria-expanded={!isFolded}
          onClick={() => actions.fold(entry.key, !isFolded)}
        >
          <ChevronRight className={cx(!isFolded && "rotate-90")} />
        </IconButton>
        <h2
          tabIndex={-1}
          data-reading={isReading || undefined}
          className="flex min-w-0 rounded-sm font-medium outline-offset-2"
        >
          <FilePath path={path} />
        </h2>
        <span className="contents @max-md:hidden">
          {entry.status !== "modified" && <StatusLabel status={entry.status} />}
        </span>
        {entry.isGenerated && <Badge>{t("file.generated")}</Badge>}
        {counts && <Counts {...counts} />}
        {isFolded && (
          <FileMarks entry={entry} comments={file.comments.length} hasDraft={file.drafts.length > 0} />
        )}
        <span className="contents @max-2xl:hidden">
          {latest &&
            scope !== "step" &&
            !entry.isOlder &&
            entry.writes.every(({ step }) => step === latest.step) && <StepBadge write={latest} />}
        </span>
      </div>
      {seen === "earlier" && scope !== "since" && !edit && (
        <Link
          {...TO_CHANGES}
          search={{ scope: "since", file: path }}
          className={cx(buttonClass({ size: "sm", variant: "ghost" }), "text-accent! @max-lg:hidden")}
        >
          {t("seen.changedSince")}
        </Link>
      )}
      {history && edit && (scope === "edit" || edits > 1) ? (
        <EditStepper history={history} edit={edit} />
      ) : (
        edits > 1 && (
          <Link
            {...TO_CHANGES}
            search={{ file: path, write: latest?.id }}
            className={buttonClass({ size: "sm", variant: "ghost" })}
          >
            {t("edits.count", { count: edits })}
          </Link>
        )
      )}
      {history && latest && (
        <span className={cx("contents", scope !== "edit" && "@max-md:hidden")}>
          <RewindButton
            write={latest}
            edit={edit || edits === 1 ? undefined : history.writes.indexOf(latest) + 1}
            takesKey={isReading}
          />
        </span>
      )}
      {hasMore && !isFolded && (
        <IconButton
          size="sm"
          label={t("file.whole")}
          aria-pressed={isWhole}
          onClick={() => actions.toggleWhole(file)}
        >
          {isWhole ? <FoldVertical /> : <UnfoldVertical />}
        </IconButton>
      )}
      {seen && (
        <label className="flex h-7 pointer-coarse:h-11 cursor-pointer select-none items-center gap-1.5 rounded-md px-2 font-medium text-ink-muted text-xs hover:bg-hover has-checked:text-ink">
          <input
            type="checkbox"
            className="size-3.5 accent-accent-solid"
            checked={seen === "current"}
            onChange={({ target }) => onSeen(file, target.checked)}
          />
          {t("seen.label")}
        </label>
      )}
    </header>
  );
});

function countsOf({ lines }: Shown): LineCounts {
  const count = (kind: string): number => lines.filter((line) => line.kind === kind).length;
  return { additions: count("added"), deletions: count("removed") };
}
