import { LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "./cx.ts";

const BASE =
  "relative inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors pointer-coarse:min-h-11 pointer-coarse:min-w-11 disabled:opacity-50 [&_svg]:shrink-0";

const VARIANTS = {
  primary: "bg-accent-solid text-white shadow-xs not-disabled:hover:brightness-110",
  secondary: "border bg-surface-raised text-ink shadow-xs not-disabled:hover:border-line-strong",
  ghost: "text-ink-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink",
  danger: "border bg-surface-raised text-removed shadow-xs not-disabled:hover:bg-removed-soft",
};

const SIZES = {
  sm: "h-7 px-2.5 text-xs [&_svg]:size-3.5",
  md: "h-8 px-3 text-sm [&_svg]:size-4",
};

const ICON_SIZES = {
  sm: "size-7 [&_svg]:size-3.5",
  md: "size-8 [&_svg]:size-4",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that looks like a button. */
export function buttonClass({ variant = "secondary", size = "md" }: Look = {}): string {
  return cx(BASE, VARIANTS[variant], SIZES[size]);
}

/** While `loading` it ignores clicks, but keeps its width, its name and the focus. */
export function Button({
  variant,
  size,
  loading = false,
  className,
  children,
  onClick,
  ...props
}: ComponentProps<"button"> & Look & { loading?: boolean }): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={loading || undefined}
      className={cx(buttonClass({ variant, size }), className)}
      onClick={loading ? (event) => event.preventDefault() : onClick}
      {...props}
    >
      <span className={cx("inline-flex items-center gap-1.5", loading && "opacity-0")}>{children}</span>
      {loading && <LoaderCircle className="absolute motion-safe:animate-spin" />}
    </button>
  );
}

/** Its child is the icon, and `label` is its name and tooltip. */
export function IconButton({
  label,
  variant = "ghost",
  size = "md",
  className,
  ...props
}: ComponentProps<"button"> & Look & { label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={cx(BASE, VARIANTS[variant], ICON_SIZES[size], className)}
      {...props}
    />
  );
}
