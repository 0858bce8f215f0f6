import { Ban, Check, CircleDashed, Hand, LoaderCircle, Pause, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Run } from "../../src/protocol/api/run.ts";
import { verdictOf } from "../../src/protocol/api/verdict.ts";
import type { RunStatus } from "../../src/protocol/run/progress.ts";
import { Badge, type Tone } from "./Badge.tsx";
import { useReadOnly } from "./read-only.tsx";

const LOOKS: Record<RunStatus, { tone: Tone; icon: ReactNode }> = {
  awaiting_approval: { tone: "amber", icon: <Hand /> },
  queued: { tone: "neutral", icon: <CircleDashed /> },
  running: { tone: "accent", icon: <LoaderCircle className="motion-safe:animate-spin" /> },
  waiting: { tone: "amber", icon: <Hand /> },
  succeeded: { tone: "green", icon: <Check /> },
  failed: { tone: "red", icon: <X /> },
  cancelled: { tone: "neutral", icon: <Ban /> },
};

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

function StatusBadge({ status }: { status: RunStatus }): ReactNode {
  const { t } = useTranslation();
  const { tone, icon } = LOOKS[status];
  const isForOthers = useReadOnly() && status === "waiting";
  return (
    <Badge tone={tone}>
      {icon}
      {t(isForOthers ? "waitingForOthers" : `status.${status}`)}
    </Badge>
  );
}
