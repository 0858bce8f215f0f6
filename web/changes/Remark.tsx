import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "../ui/cx.ts";
import type { Quote } from "./rows.ts";
import { visible } from "./visible.ts";

interface RemarkProps {
  quote?: Quote;
  lineText: string;
  isLinked?: boolean;
  children: ReactNode;
}

/** The card around a comment or its box. It quotes the line when that is not the one just above. */
export function Remark({ quote, lineText, isLinked, children }: RemarkProps): ReactNode {
  const { t } = useTranslation("changes");
  return (
    <div className="bg-surface-sunken p-2 md:pl-(--gutter)">
      <div
        className={cx("max-w-3xl rounded-lg border bg-surface-raised shadow-xs", isLinked && "border-accent")}
      >
        {quote && (
          <figure className="border-b px-3 py-2 text-xs">
            <figcaption className="text-ink-muted">
              {quote.reason === "outdated"
                ? t("comment.outdated")
                : t(`comment.hidden.${quote.place.side}`, { line: quote.place.line })}
            </figcaption>
            <blockquote className="wrap-anywhere mt-1 line-clamp-3 min-h-4 whitespace-pre-wrap border-line-strong border-l-2 pl-2 font-mono">
              {visible(lineText)}
            </blockquote>
          </figure>
        )}
        {children}
      </div>
    </div>
  );
}
