import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

/** Names a run by the eight characters that its branch carries. */
export function RunLink({ runId }: { runId: string }): ReactNode {
  return (
    <Link
      to="/runs/$runId"
      params={{ runId }}
      className="relative font-mono text-accent underline underline-offset-2"
    >
      {runId.slice(0, 8)}
    </Link>
  );
}
