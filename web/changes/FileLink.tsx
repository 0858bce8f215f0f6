import { Link } from "@tanstack/react-router";
import { Ban, MessageSquare, PencilLine, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "../ui/cx.ts";
import { Counts, FilePath, StatusMark } from "./FileLabels.tsx";
import type { ListedFile } from "./listing.ts";

interface FileLinkProps {
  runId: string;
  listed: ListedFile;
  isSelected: boolean;
  onClick(): void;
}

export function FileLink({ runId, listed, isSelected, onClick }: FileLinkProps): ReactNode {
  const { t } = useTranslation("changes");
  const { file, comments, hasDraft } = listed;
  const isBlocked = file.status === "blocked";
  return (
    <Link
      to="/runs/$runId/changes"
      params={{ runId }}
      search={{ file: file.path }}
      className={cx(
        "flex h-full items-center gap-2 rounded-md px-2.5 -outline-offset-2",
        isSelected ? "bg-accent-soft" : "hover:bg-hover",
      )}
      onClick={onClick}
    >
      <StatusMark status={file.status} />
      <FilePath path={file.path} className="flex-1" />
      {hasDraft && (
        <Mark label={t("hasDraft")} className="text-accent">
          <PencilLine />
        </Mark>
      )}
      {file.writes.some(({ blocked, findings }) => !blocked && findings.length > 0) && (
        <Mark label={t("hasWarning")} className="text-amber">
          <TriangleAlert />
        </Mark>
      )}
      {!isBlocked && file.writes.some(({ blocked }) => blocked) && (
        <Mark label={t("hasBlockedWrite")} className="text-removed">
          <Ban />
        </Mark>
      )}
      {comments > 0 && (
        <Mark label={t("commentCount", { count: comments })} className="text-ink-muted">
          <MessageSquare />
          {comments}
        </Mark>
      )}
      {isBlocked ? (
        <span aria-hidden className="text-removed text-xs">
          {t("status.blocked")}
        </span>
      ) : (
        <Counts {...file} />
      )}
    </Link>
  );
}

function Mark({
  label,
  className,
  children,
}: {
  label: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className={cx("flex shrink-0 items-center gap-0.5 text-xs tabular-nums [&_svg]:size-3.5", className)}
    >
      {children}
    </span>
  );
}
