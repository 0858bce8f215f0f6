import type { ComponentProps, ReactNode } from "react";

export function Segments({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset
      aria-label={label}
      className="flex shrink-0 rounded-lg bg-hover not-pointer-coarse:gap-0.5 not-pointer-coarse:p-0.5"
    >
      {children}
    </fieldset>
  );
}

export function Segment(props: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      className="h-6 pointer-coarse:h-11 pointer-coarse:min-w-11 rounded-md px-2 pointer-coarse:px-3 *:mx-auto font-medium text-ink-muted text-xs tabular-nums not-aria-disabled:hover:text-ink aria-disabled:cursor-default aria-disabled:opacity-40 aria-pressed:bg-surface-raised aria-pressed:text-ink aria-pressed:shadow-xs pointer-coarse:aria-pressed:ring pointer-coarse:aria-pressed:ring-line"
      {...props}
    />
  );
}
