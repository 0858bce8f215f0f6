import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "../../ui/cx.ts";
import type { Fold } from "./items.ts";

export function FoldRow({
  fold,
  isOpen,
  onToggle,
}: {
  fold: Fold;
  isOpen: boolean;
  onToggle(): void;
}): ReactNode {
  const { t } = useTranslation("runs");
  const edits = fold.items.filter(({ kind }) => kind === "write").length;
  return (
    <div className="py-1">
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex min-h-8 pointer-coarse:min-h-11 w-full items-center gap-2.5 rounded-md border border-line-strong border-dashed px-3 text-left text-ink-muted -outline-offset-2 hover:bg-hover"
        onClick={onToggle}
      >
        <ChevronRight className={cx("size-3.5 shrink-0 transition-transform", isOpen && "rotate-90")} />
        {t("feed.abandoned", { count: edits })}
      </button>
    </div>
  );
}
