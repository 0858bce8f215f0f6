import type { ReactNode } from "react";
import { visible } from "../changes/visible.ts";

/** The files, folders or globs that a step says it will touch. */
export function Paths({ paths }: { paths: readonly string[] | undefined }): ReactNode {
  return [...new Set(paths)].map((path) => (
    <code key={path} className="wrap-anywhere mr-1 rounded bg-hover px-1 py-px text-ink-muted text-xs">
      {visible(path)}
    </code>
  ));
}
