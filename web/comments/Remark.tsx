import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { linesOf, type Shown } from "../../src/protocol/run/placement.ts";
import { visible } from "../changes/visible.ts";
import { cx } from "../ui/cx.ts";

/** Why a comment quotes its lines: they have changed since, they are not among those shown, or they are several. */
export interface Quote {
  reason: "outdated" | "hidden" | "range";
  place: Shown;
}

interface RemarkProps {
  quote?: Quote;
  /** Says what it is about where there is no diff around it. Its lines are then quoted whole. */
  caption?: ReactNode;
  lineText: string;
  isLinked?: boolean;
  children: ReactNode;
}

/** The card around a comment or its box. It quotes the lines unless they are the one just above. */
export function Remark({ quote, caption, lineText, isLinked, children }: RemarkProps): ReactNode {
  const { t } = useTranslation("comments");
  return (
    <div className="bg-surface-sunken p-2 md:pl-[var(--gutter,0.5rem)]">
      <div
        className={cx("max-w-3xl rounded-lg border bg-surface-raised shadow-xs", isLinked && "border-accent")}
      >
        {(quote || caption) && (
          <figure className="border-b px-3 py-2 text-xs">
            <figcaption className="wrap-anywhere text-ink-muted">
              {caption}
              {quote &&
                (quote.reason === "outdated" ? t("comment.outdated") : <LineNumbers {...quote.place} />)}
              {quote?.reason === "hidden" && `, ${t("comment.hidden")}`}
            </figcaption>
            {lineText !== "" && quote?.reason !== "range" && (
              <blockquote
                className={cx(
                  "wrap-anywhere mt-1 whitespace-pre-wrap border-line-strong border-l-2 pl-2 font-mono",
                  quote && "line-clamp-3",
                )}
              >
                {lineText.split("\n").map(visible).join("\n")}
              </blockquote>
            )}
          </figure>
        )}
        {children}
      </div>
    </div>
  );
}

function LineNumbers({ side, line, endLine }: Omit<Shown, "outdated">): ReactNode {
  const { t } = useTranslation("comments");
  return endLine > line ? t(`comment.lines.${side}`, { line, endLine }) : t(`comment.line.${side}`, { line });
}

/** Where a comment is now, for a list with no diff around it. */
export function Subject({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const { place, side, line, endLine = line } = comment;
  const path = place?.path ?? comment.path;
  if (!path) return t("others.wholePullRequest");
  const lines = place && side === "new" ? linesOf(place) : line && endLine ? { line, endLine } : undefined;
  return (
    <>
      <span className="mr-1 font-medium text-ink">{visible(path)}</span>{" "}
      {lines && <LineNumbers side={side} {...lines} />}
      {side === "new" && place?.outdated && `, ${t("others.changedSince")}`}
    </>
  );
}
