import { Link } from "@tanstack/react-router";
import { MessagesSquare } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { cx } from "../ui/cx.ts";
import { CommentCard } from "./CommentCard.tsx";
import { Remark, Subject } from "./Remark.tsx";

interface OtherCommentsProps {
  comments: readonly Comment[];
  linkedComment?: string;
  /** What to say when there is no list of files beside them. */
  noFiles?: string;
}

/** The comments that no diff shows: those on no line, and those on files that the run has not written. */
export function OtherComments({ comments, linkedComment, noFiles }: OtherCommentsProps): ReactNode {
  const { t } = useTranslation("comments");
  const linked = useRef<HTMLLIElement>(null);
  useEffect(() => {
    linked.current?.scrollIntoView({ block: "nearest" });
  }, [linkedComment]);
  return (
    <section aria-label={t("others.title")} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <header className="shrink-0 border-b bg-surface-raised px-4 py-2">
        <h2 tabIndex={-1} className="w-fit rounded-sm font-medium outline-offset-2">
          {t("others.title")}
        </h2>
        <p className="text-ink-muted text-xs">{noFiles ?? t("others.hint")}</p>
      </header>
      <ul className="min-h-0 flex-1 overflow-y-auto bg-surface-sunken">
        {comments.map((comment) => (
          <li key={comment.id} ref={comment.id === linkedComment ? linked : undefined}>
            <Remark
              caption={<Subject comment={comment} />}
              lineText={comment.lineText}
              isLinked={comment.id === linkedComment}
            >
              <CommentCard comment={comment} />
            </Remark>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Their entry above the files. */
export function OtherCommentsLink({
  comments,
  isSelected,
}: {
  comments: readonly Comment[];
  isSelected: boolean;
}): ReactNode {
  const { t } = useTranslation("comments");
  return (
    <div className="shrink-0 border-b md:p-1.5">
      <Link
        from="/runs/$runId/changes"
        to="."
        search={{ comment: comments[0]?.id }}
        className={cx(
          "flex h-10 pointer-coarse:h-11 items-center gap-2 px-4 -outline-offset-2 md:h-8 md:rounded-md md:px-2.5",
          isSelected ? "bg-accent-soft" : "hover:bg-hover",
        )}
      >
        <MessagesSquare className="size-4 text-ink-muted" />
        <span className="flex-1">{t("others.title")}</span>{" "}
        <span className="text-ink-muted text-xs tabular-nums">{comments.length}</span>
      </Link>
    </div>
  );
}
