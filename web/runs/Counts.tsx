import type { ReactNode } from "react";
import type { LineCounts } from "../../src/protocol/diff.ts";
import { formatNumber } from "../ui/format.ts";

export function Counts({ additions, deletions }: LineCounts): ReactNode {
  return (
    <span className="whitespace-nowrap font-normal text-xs tabular-nums">
      <span className="text-added">+{formatNumber(additions)}</span>{" "}
      <span className="text-removed">−{formatNumber(deletions)}</span>
    </span>
  );
}
