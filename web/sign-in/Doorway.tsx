import type { ReactNode } from "react";
import { useTitle } from "../ui/useTitle.ts";

/** The narrow column of a page that is seen before signing in. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <div className="overflow-y-auto">
      <div className="mx-auto flex max-w-sm flex-col gap-4 px-4 py-[10vh]">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {children}
      </div>
    </div>
  );
}
