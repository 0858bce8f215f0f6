import { lazy, memo, type ReactNode, Suspense } from "react";
import { cx } from "./cx.ts";

function Plain({ text }: { text: string }): ReactNode {
  return <p className="whitespace-pre-wrap">{text}</p>;
}

const Rendered = lazy(async () => {
  try {
    const { RenderedMarkdown } = await import("./RenderedMarkdown.tsx");
    return { default: RenderedMarkdown };
  } catch {
    // The server may be restarting just then, which must not take the whole view down.
    return { default: Plain };
  }
});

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
      <Suspense fallback={<Plain text={children} />}>
        <Rendered text={children} />
      </Suspense>
    </div>
  );
});
