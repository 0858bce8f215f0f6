import { Eye } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { cx } from "./cx.ts";

/** True around a view that this person may read but not change. Forms and their buttons obey it by themselves. */
export const ReadOnlyContext = createContext(false);

export function useReadOnly(): boolean {
  return use(ReadOnlyContext);
}

/** Controls that change something, and so are absent from a read-only view. */
export function Editing({ children }: { children: ReactNode }): ReactNode {
  return !useReadOnly() && children;
}

/** The one line that says why a view has no controls. */
export function ReadOnlyNote({ className, children }: { className?: string; children: string }): ReactNode {
  return (
    <p role="note" className={cx("flex gap-1.5 text-ink-muted text-xs", className)}>
      <Eye className="mt-px size-3.5 shrink-0" />
      {children}
    </p>
  );
}
