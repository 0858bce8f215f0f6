import {
  Ban,
  File,
  MessageSquare,
  PencilLine,
  SquareArrowRight,
  SquareDot,
  SquareMinus,
  SquarePlus,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FileHistory } from "../../src/protocol/run/changes.ts";
import type { LineCounts } from "../../src/protocol/run/diff.ts";
import { Badge } from "../ui/Badge.tsx";
import { cx } from "../ui/cx.ts";
import { formatNumber } from "../ui/format.ts";
import type { Entry } from "./entries.ts";
import { visible } from "./visible.ts";

const STATUSES = {
  added: { Icon: SquarePlus, colour: "text-added", tone: "green" },
  modified: { Icon: SquareDot, colour: "text-ink-muted", tone: "neutral" },
  deleted: { Icon: SquareMinus, colour: "text-removed", tone: "red" },
  renamed: { Icon: SquareArrowRight, colour: "text-ink-muted", tone: "neutral" },
  blocked: { Icon: Ban, colour: "text-removed", tone: "red" },
  unchanged: { Icon: File, colour: "text-ink-muted", tone: "neutral" },
} as const;

export function StatusMark({ status }: Pick<FileHistory, "status">): ReactNode {
  const { t } = useTranslation("changes");
  const { Icon, colour } = STATUSES[status];
  const label = t(`status.${status}`);
  return (
    <span role="img" aria-label={label} title={label} className={colour}>
      <Icon className="size-4" />
    </span>
  );
}

export function StatusLabel({ status }: Pick<FileHistory, "status">): ReactNode {
  const { t } = useTranslation("changes");
  return <Badge tone={STATUSES[status].tone}>{t(`status.${status}`)}</Badge>;
}

/** A path that loses its beginning when it is too long, since the end tells files apart. */
export function FilePath({ path, className }: { path: string; className?: string }): ReactNode {
  const text = visible(path);
  const name = text.lastIndexOf("/") + 1;
  return (
    <span dir="rtl" title={text} className={cx("min-w-0 truncate text-left", className)}>
      <bdi dir="ltr">
        <span className="text-ink-muted">{text.slice(0, name)}</span>
        {text.slice(name)}
      </bdi>
    </span>
  );
}

export function Counts({ additions, deletions }: LineCounts): ReactNode {
  return (
    <span className="shrink-0 whitespace-nowrap text-xs tabular-nums">
      {additions > 0 && <span className="text-added">+{formatNumber(additions)}</span>}{" "}
      {deletions > 0 && <span className="text-removed">−{formatNumber(deletions)}</span>}
    </span>
  );
}

interface FileMarksProps {
  entry: Entry;
  comments: number;
  hasDraft: boolean;
}

/** What a reviewer should know of a file without opening it. */
export function FileMarks({ entry: { writes, status }, comments, hasDraft }: FileMarksProps): ReactNode {
  const { t } = useTranslation("changes");
  return (
    <>
      {hasDraft && (
        <Mark label={t("hasDraft")} className="text-accent">
          <PencilLine />
        </Mark>
      )}
      {writes.some(({ blocked, findings }) => !blocked && findings.length > 0) && (
        <Mark label={t("hasWarning")} className="text-amber">
          <TriangleAlert />
        </Mark>
      )}
      {status !== "blocked" && writes.some(({ blocked }) => blocked) && (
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
    </>
  );
}

export function Mark({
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
