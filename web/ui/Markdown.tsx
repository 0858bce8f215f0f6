import { lazy, memo, type ReactNode, Suspense } from "react";
import { cx } from "./cx.ts";

const Rendered = lazy(() => import("./RenderedMarkdown.tsx"));

/** Shows the text plain until the parser has loaded. */
export const Markdown = memo(function Markdown({
  children,
  className,
}: {
  children: string;
  className?: string;
}): ReactNode {
  return (
    <div className={cx("markdown", className)}>
      <Suspense fallback={<p className="whitespace-pre-wrap">{children}</p>}>
        <Rendered text={children} />
      </Suspense>
    </div>
  );
});
