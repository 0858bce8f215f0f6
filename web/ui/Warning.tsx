import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="status" className="flex items-start gap-2 rounded-md bg-amber-soft px-3 py-2 text-amber">
      <TriangleAlert className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
    </div>
  );
}
