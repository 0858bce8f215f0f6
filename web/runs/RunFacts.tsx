import { Lock } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Run } from "../../src/protocol/api/run.ts";
import type { RunEvent } from "../../src/protocol/run/events.ts";
import { workedMs } from "../../src/protocol/run/state.ts";
import { useProjects, useResource } from "../api/queries.ts";
import { SourceLinks } from "../run-list/SourceLinks.tsx";
import { ScriptedBadge } from "../ui/Badge.tsx";
import { formatClock, formatCost, formatNumber, formatTokens } from "../ui/format.ts";
import { RunBadge } from "../ui/RunBadge.tsx";
import { useNow } from "../ui/useNow.ts";
import { LatestChecks } from "./checks/LatestChecks.tsx";
import { Explained } from "./Explained.tsx";
import { useRun } from "./RunContext.tsx";
import { RunLink } from "./RunLink.tsx";
import { useElementNames } from "./useElementNames.ts";

const PLACE_POLL_MS = 2_000;

export function RunStanding(): ReactNode {
  const { t } = useTranslation("runs");
  const { run } = useRun();
  return (
    <span role="status" className="flex shrink-0 items-center gap-2 text-ink-muted text-xs">
      <RunBadge run={run} />
      {run.status === "queued" && (run.queuedFor ? t("checks.awaitsTurn") : <PlaceInLine runId={run.id} />)}
    </span>
  );
}

/** What the run has used, and what it works on and with, on one line that scrolls sideways when it must. */
export function RunFacts(): ReactNode {
  const { t } = useTranslation(["runs", "run-list"]);
  const { run } = useRun();
  const project = useProjects().data?.find(({ id }) => id === run.projectId);
  return (
    <div className="flex h-full min-w-0 flex-1 items-center gap-3 overflow-x-auto overflow-y-hidden whitespace-nowrap text-ink-muted text-xs [scrollbar-width:none] max-[75rem]:*:shrink-0">
      <Spending />
      {run.scripted && <ScriptedBadge />}
      <span title={run.model} className="max-w-96 truncate">
        {project && `${project.name} · `}
        {run.agent && !run.profileName.includes(run.agent.name) && `${run.agent.name} · `}
        {run.profileName}
      </span>
      {run.trigger && (
        <span className="max-w-64 truncate">
          {t(`run-list:triggers.${run.trigger.kind}`, { replace: run.trigger })}
        </span>
      )}
      <SourceLinks run={run} />
      {run.leases.length > 0 && <Leases />}
      {run.parentRunId && (
        <span>
          {t("header.continuesRun")} <RunLink runId={run.parentRunId} />
        </span>
      )}
      {run.continuedIn.map((runId) => (
        <span key={runId}>
          {t("header.continuedIn")} <RunLink runId={runId} />
        </span>
      ))}
      <LatestChecks />
    </div>
  );
}

function Leases(): ReactNode {
  const { t } = useTranslation("runs");
  const elements = useRun().run.leases.map(useElementNames());
  return (
    <span title={t("header.leasesHint", { elements })} className="flex max-w-72 items-center gap-1">
      <Lock className="size-3 shrink-0" />
      <span className="truncate">{t("header.leases", { elements })}</span>
    </span>
  );
}

/** A place depends on other runs, so it is the one fact that this run's log does not hold. */
function PlaceInLine({ runId }: { runId: string }): ReactNode {
  const { t } = useTranslation("runs");
  const { data } = useResource<Run>(`/runs/${runId}`, { refetchInterval: PLACE_POLL_MS });
  return data?.queuePosition !== undefined && t("header.place", { place: data.queuePosition });
}

function hasEstimate(event: RunEvent): boolean {
  if (event.type === "model_retrying") return event.spent !== undefined;
  return "estimated" in event && event.estimated === true;
}

function Spending(): ReactNode {
  const { t } = useTranslation("runs");
  const { run, state, events } = useRun();
  const isEstimate = useMemo(() => events.some(hasEstimate), [events]);
  const now = useNow(1_000);
  const { timeLimitSeconds, maxCostUsd } = state.created.profile;
  const { input, output, cacheRead, cacheWrite } = run.usage;
  const time = { used: formatClock(workedMs(run.clock, now)), limit: formatClock(timeLimitSeconds * 1_000) };
  const tokens = {
    input: formatNumber(input + cacheWrite),
    cached: formatNumber(cacheRead),
    output: formatNumber(output),
  };
  const cost = formatCost(run.costUsd);
  const lines = [t("header.timeHint"), t("header.tokensHint", tokens)];
  if (isEstimate) lines.push(t("header.estimatedHint"));
  if (maxCostUsd !== undefined) lines.push(t("header.costHint", { limit: formatCost(maxCostUsd) }));
  return (
    <Explained lines={lines} className="flex shrink-0 gap-3">
      <span>{t("header.time", time)}</span>
      <span>
        {t(isEstimate ? "header.tokensEstimated" : "header.tokens", {
          tokens: formatTokens(input + output + cacheRead + cacheWrite),
        })}
      </span>
      <span>{run.costUsd === null ? t("header.cost", { cost }) : cost}</span>
    </Explained>
  );
}
