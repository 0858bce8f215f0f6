import { Check, CircleDashed, CircleSlash, History, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CheckRun, CheckStatus } from "../../../src/protocol/run/checks.ts";
import { awaitsTurn, lastWriteId } from "../../../src/protocol/run/state.ts";
import { Badge, type Tone } from "../../ui/Badge.tsx";
import { useRun } from "../RunContext.tsx";
import { isUnderWay } from "../stream.ts";

type Standing = CheckStatus | "queued" | "running" | "interrupted";

const FAILED = { tone: "red", icon: <X /> } as const;
const STALE = { tone: "neutral", icon: <History /> } as const;
const LOOKS: Record<Standing, { tone: Tone; icon: ReactNode }> = {
  queued: { tone: "neutral", icon: <CircleDashed /> },
  running: { tone: "accent", icon: <LoaderCircle className="motion-safe:animate-spin" /> },
  interrupted: { tone: "neutral", icon: <CircleSlash /> },
  not_run: { tone: "amber", icon: <CircleSlash /> },
  passed: { tone: "green", icon: <Check /> },
  failed: FAILED,
  timed_out: FAILED,
  out_of_memory: FAILED,
  too_much_output: FAILED,
};

export function useStanding({ id, result }: CheckRun): Standing {
  const { events, state } = useRun();
  if (result) return result.status;
  if (!isUnderWay(events, id)) return "interrupted";
  return awaitsTurn(state) ? "queued" : "running";
}

/** A result loses its colour at the next write, since it no longer speaks for the files. */
export function CheckBadge({ check, named = false }: { check: CheckRun; named?: boolean }): ReactNode {
  const { t } = useTranslation("runs");
  const { state } = useRun();
  const standing = useStanding(check);
  const isStale = check.result !== undefined && check.afterWrite !== lastWriteId(state);
  const { tone, icon } = isStale ? STALE : LOOKS[standing];
  const result = t(`checks.standing.${standing}`);
  return (
    <Badge tone={tone} title={isStale ? t("checks.staleHint") : undefined}>
      {icon}
      {named && <span className="max-w-32 truncate font-mono">{check.name}</span>}{" "}
      {isStale ? t("checks.stale", { result }) : result}
    </Badge>
  );
}
