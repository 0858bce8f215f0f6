import type { ReactNode } from "react";

interface RowProps {
  icon: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

/** The shape that every row of the feed shares. */
export function Row({ icon, aside, children }: RowProps): ReactNode {
  return (
    <div className="group flex gap-2.5 rounded-md py-1 hover:bg-hover/50 sm:px-3">
      <span className="flex h-5 shrink-0 items-center text-ink-muted [&_svg]:size-3.5">{icon}</span>
      <div className="wrap-anywhere min-w-0 max-w-4xl flex-1 space-y-1">{children}</div>
      <span className="ml-auto flex h-5 shrink-0 items-center justify-end gap-2 text-ink-muted text-xs sm:w-24">
        {aside}
      </span>
    </div>
  );
}
