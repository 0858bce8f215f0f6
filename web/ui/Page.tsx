import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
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
  children: ReactNode;
}

/** A view that scrolls as a whole, under its heading. */
export function Page({ title, parent, description, actions, wide, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className="@container relative h-full scroll-pb-20 overflow-y-auto [scrollbar-gutter:stable_both-edges]">
      <div className={cx("mx-auto flex flex-col gap-5 px-3 py-6 sm:py-9", wide ? "max-w-5xl" : "max-w-3xl")}>
        <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
          <div className="min-w-0 flex-1 basis-40">
            <div className="flex min-h-8 items-center gap-1.5 text-lg tracking-tight">
              {parent && (
                <span className="flex shrink-0 items-center gap-1.5 text-ink-muted [&>a:hover]:text-ink">
                  {parent}
                  <ChevronRight className="size-4" />
                </span>
              )}
              <h1 className="wrap-anywhere font-semibold">{title}</h1>
            </div>
            {description && <p className="text-ink-muted">{description}</p>}
          </div>
          {actions}
        </header>
        {children}
      </div>
    </div>
  );
}
