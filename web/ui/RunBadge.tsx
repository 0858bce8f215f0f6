import { Pause, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Run } from "../../src/protocol/api/run.ts";
import { verdictOf } from "../../src/protocol/api/verdict.ts";
import { Badge } from "./Badge.tsx";
import { StatusBadge } from "./StatusBadge.tsx";

/** A run's status, which is never a green one while there are reasons against its work. */
export function RunBadge({ run }: { run: Pick<Run, "status" | "readiness" | "waitingFor"> }): ReactNode {
  const { t } = useTranslation("run-list");
  const verdict = verdictOf(run);
  const isPaused = run.waitingFor === "pause";
  if (verdict !== "needs_work" && !isPaused) return <StatusBadge status={verdict} />;
  return (
    <Badge tone="amber">
      {isPaused ? <Pause /> : <TriangleAlert />}
      {t(isPaused ? "reasons.pause" : "needsWork")}
    </Badge>
  );
}
