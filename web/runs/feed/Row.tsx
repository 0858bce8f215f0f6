import type { ReactNode } from "react";

export const ROW_CARD =
  "mb-1 max-h-80 w-fit max-w-full overflow-y-auto rounded-lg border bg-surface-raised px-3 py-2";

interface RowProps {
  icon: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

/** The shape that every row of the feed shares. */
export function Row({ icon, aside, children }: RowProps): ReactNode {
  return (
    <div className="group relative flex gap-2.5 rounded-md py-1 pointer-coarse:has-[>span>button]:py-3 hover:bg-hover/50 @2xl:px-3">
      <span className="flex h-5 shrink-0 items-center text-ink-muted [&_svg]:size-3.5">{icon}</span>
      <div className="wrap-anywhere min-w-0 max-w-4xl flex-1 space-y-1">{children}</div>
      {/* A narrow feed keeps no room for what only shows under the mouse. */}
      <span className="@max-2xl:pointer-fine:absolute right-0 rounded @max-2xl:pointer-fine:group-hover:bg-surface @max-2xl:has-focus-visible:bg-surface ml-auto flex h-5 shrink-0 items-center justify-end not-pointer-coarse:gap-1 text-ink-muted text-xs @2xl:w-32 @2xl:pointer-coarse:w-40">
        {aside}
      </span>
    </div>
  );
}

/** An icon beside a row. With a mouse it shows only while the row is pointed at. */
export function RowAction({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="grid size-6 pointer-coarse:size-11 shrink-0 place-items-center rounded hover:bg-hover pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100 [&_svg]:size-3.5"
      onClick={onClick}
    >
      {children}
    </button>
  );
}
