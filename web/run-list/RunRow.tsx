import { Link } from "@tanstack/react-router";
import { GitPullRequest, GitPullRequestDraft } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Run } from "../../src/protocol/api/run.ts";
import { finishedSteps } from "../../src/protocol/run/plan-edits.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";
import { Counts } from "../changes/FileLabels.tsx";
import { visible } from "../changes/visible.ts";
import { ScriptedBadge } from "../ui/Badge.tsx";
import { cx } from "../ui/cx.ts";
import { formatCost, formatDateTime, formatDuration, formatNumber, formatRelative } from "../ui/format.ts";
import { RunBadge } from "../ui/RunBadge.tsx";
import { useReadOnly } from "../ui/read-only.tsx";
import { reasonsOf, unpublishedReasonOf } from "./run-words.ts";

interface RunRowProps {
  run: Run;
  projectName: string | undefined;
  now: number;
}

export function RunRow({ run, projectName, now }: RunRowProps): ReactNode {
  const { t } = useTranslation("run-list");
  const origin = run.trigger
    ? t(`triggers.${run.trigger.kind}`, { replace: run.trigger })
    : run.createdBy.name;
  return (
    <li className="border-t">
      <Link
        to="/runs/$runId"
        params={{ runId: run.id }}
        className="flex gap-x-6 gap-y-1.5 px-4 py-2.5 -outline-offset-2 hover:bg-hover max-sm:flex-col sm:items-center"
      >
        <div className="flex min-w-0 flex-1 flex-col gap-0.5">
          <div className="flex items-center gap-2">
            <span className="truncate font-medium">{run.title}</span>
            {run.scripted && <ScriptedBadge />}
          </div>
          <p className="flex whitespace-pre text-ink-muted text-xs">
            <span className="truncate">
              {[projectName, run.profileName, origin].filter(Boolean).join(" · ")}
            </span>
            <span>{" · "}</span>
            <time dateTime={run.createdAt} title={formatDateTime(run.createdAt)}>
              {formatRelative(run.createdAt, now)}
            </time>
          </p>
          <Need run={run} now={now} />
          <Reasons run={run} />
        </div>
        <div className="flex shrink-0 items-center gap-3 text-ink-muted text-xs tabular-nums sm:gap-4">
          <div className="flex sm:order-last sm:w-32 sm:justify-end">
            <RunBadge run={run} />
          </div>
          <Results run={run} />
        </div>
      </Link>
    </li>
  );
}

/** Why the run is not moving. */
function Need({ run, now }: { run: Run; now: number }): ReactNode {
  const { t } = useTranslation("run-list");
  const isReadOnly = useReadOnly();
  if (!run.needsYou) return null;
  const { reason, since } = run.needsYou;
  const detail = run.heldWrite
    ? visible(run.heldWrite.path)
    : (run.question?.question ?? unpublishedReasonOf(run));
  return (
    <p className="wrap-anywhere line-clamp-2 text-ink-muted text-xs">
      <span className="font-medium text-amber">{t(`${isReadOnly ? "awaits" : "reasons"}.${reason}`)}</span>
      {` · ${t("waited", { duration: formatDuration(now - Date.parse(since)) })}`}
      {detail && ` · ${detail}`}
    </p>
  );
}

function Reasons({ run }: { run: Run }): ReactNode {
  const reasons = visible(reasonsOf(run).join(" ").replace(/\s+/g, " "));
  const tone = run.status === "failed" ? "text-removed" : "text-ink-muted";
  return reasons && <p className={cx("wrap-anywhere line-clamp-2 text-xs", tone)}>{reasons}</p>;
}

function Results({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation(["run-list", "plan"]);
  const { queuePosition, plan, pullRequest, changes, steps, costUsd } = run;
  if (queuePosition !== undefined) return t("place", { place: formatNumber(queuePosition) });
  return (
    <>
      {plan && !hasEnded(run) && (
        <span>
          {t("plan:title")} {finishedSteps(plan)}/{plan.steps.length}
        </span>
      )}
      {pullRequest && (
        <span className="flex items-center gap-1" title={t(pullRequest.draft ? "draft" : "pullRequest")}>
          {pullRequest.draft ? (
            <GitPullRequestDraft className="size-3.5" />
          ) : (
            <GitPullRequest className="size-3.5" />
          )}
          #{pullRequest.number}
        </span>
      )}
      {changes.files > 0 && <Counts {...changes} />}
      {steps > 0 && <span>{costUsd === null ? t("unknownCost") : formatCost(costUsd)}</span>}
    </>
  );
}
