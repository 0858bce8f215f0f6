import { ChevronRight } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { cx } from "./cx.ts";
import { useTitle } from "./useTitle.ts";

export const CARD = "rounded-lg border bg-surface-raised";

interface PageProps {
  title: string;
  /** A link to the list that this page is in. */
  parent?: ReactNode;
  description?: string;
  actions?: ReactNode;
  wide?: boolean;
  /** The element that scrolls. */
  ref?: Ref<HTMLDivElement>;
  children: ReactNode;
}

/** A view that scrolls as a whole, under its heading. */
export function Page({ title, parent, description, actions, wide, ref, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div
      ref={ref}
      className="@container relative h-full scroll-pb-20 overflow-y-auto [scrollbar-gutter:stable_both-edges]"
    >
      <div className={cx("mx-auto flex flex-col gap-5 px-3 py-6 sm:py-9", wide ? "max-w-5xl" : "max-w-3xl")}>
        <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
          <div className="flex min-w-0 flex-1 basis-28 gap-x-1.5 text-lg tracking-tight max-sm:flex-col sm:min-h-8 sm:items-center">
            {parent && (
              <span className="flex shrink-0 items-center gap-1.5 text-ink-muted max-sm:text-sm [&>a:hover]:text-ink">
                {parent}
                <ChevronRight className="size-4" />
              </span>
            )}
            <h1 title={title} className="wrap-anywhere line-clamp-2 font-semibold sm:line-clamp-1">
              {title}
            </h1>
          </div>
          {actions}
          {description && <p className="basis-full text-ink-muted">{description}</p>}
        </header>
        {children}
      </div>
    </div>
  );
}
