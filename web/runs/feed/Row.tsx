import type { ReactNode } from "react";
import { cx } from "../../ui/cx.ts";

interface RowProps {
  icon: ReactNode;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** The shape that every row of the feed shares. */
export function Row({ icon, aside, className, children }: RowProps): ReactNode {
  return (
    <div className={cx("group flex gap-2.5 py-1", className)}>
      <span className="flex h-5 shrink-0 items-center text-ink-muted [&_svg]:size-3.5">{icon}</span>
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1">{children}</div>
      <span className="flex h-5 shrink-0 items-center justify-end gap-2 text-ink-muted text-xs sm:w-24">
        {aside}
      </span>
    </div>
  );
}
