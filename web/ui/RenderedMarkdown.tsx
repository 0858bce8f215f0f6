import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";

/** A relative address means a file in the repository, which this server does not serve. */
function OutsideLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^(https?|mailto):/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const FOCUSABLE = { tabIndex: 0 };

const COMPONENTS: Components = {
  a: OutsideLink,
  // Loading an image would let the text's author send data to any address.
  img: ({ src, alt }) => <OutsideLink href={src}>{alt || src}</OutsideLink>,
  // A task list's box cannot be changed, and as a control it would have no label.
  input: ({ checked }) => (checked ? "☑" : "☐"),
  // These scroll sideways, which by keyboard takes the focus.
  pre: ({ children }) => <pre {...FOCUSABLE}>{children}</pre>,
  table: ({ children }) => <table {...FOCUSABLE}>{children}</table>,
};

/** GitHub's tables, task lists and the like. remark-gfm would also bring the code that writes them. */
function readGfm(this: { data(key: string, value: unknown): unknown }): void {
  this.data("micromarkExtensions", [gfm()]);
  this.data("fromMarkdownExtensions", [gfmFromMarkdown()]);
}

/** HTML in the text stays text. */
export function RenderedMarkdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[readGfm]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}
