import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Budget, ProjectUsage } from "../../src/protocol/api/usage.ts";
import { BUDGET_WARNING_AT } from "../../src/protocol/limits.ts";
import { useCan } from "../people/access.tsx";
import { Section } from "../settings/layout.tsx";
import { cx } from "../ui/cx.ts";
import { formatCost, formatNumber, formatTokens } from "../ui/format.ts";
import { CARD } from "../ui/Page.tsx";
import { Warning } from "../ui/Warning.tsx";
import { textOf } from "./charts.tsx";

const NOTHING = "–";

function Figure({ name, value, children }: { name: string; value: string; children?: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-ink-muted">{name}</dt>
      <dd className="font-semibold text-lg tabular-nums tracking-tight sm:text-2xl">{value}</dd>
      {children && <dd className="mt-0.5 text-ink-muted text-xs">{children}</dd>}
    </div>
  );
}

interface TotalsProps {
  usage: ProjectUsage;
  projectId: string;
  /** A budget is only ever the present month's. */
  isPresent: boolean;
}

export function Totals({ usage, projectId, isPresent }: TotalsProps): ReactNode {
  const { t } = useTranslation("usage");
  const can = useCan();
  const { budget, unpricedTokens, unpricedModels } = usage;
  return (
    <div className={cx(CARD, "flex flex-col gap-4 p-4 sm:p-5")}>
      <dl className="grid grid-cols-3 gap-4">
        <Figure name={t("cost")} value={textOf(usage, "cost")} />
        <Figure name={t("runs")} value={textOf(usage, "runs")} />
        <Figure name={t("tokens")} value={formatTokens(usage.tokens)} />
      </dl>
      {isPresent && budget && <BudgetMeter budget={budget} />}
      {unpricedTokens > 0 && (
        <Warning>
          {t("unpriced", { tokens: formatTokens(unpricedTokens), models: unpricedModels.join(", ") })}
        </Warning>
      )}
      {isPresent && can("owner", projectId) && (
        <Link
          to="/projects/$projectId"
          params={{ projectId }}
          className="self-start text-accent hover:underline"
        >
          {t(budget ? "budget.change" : "budget.set")}
        </Link>
      )}
    </div>
  );
}

function BudgetMeter({ budget: { spentUsd, limitUsd } }: { budget: Budget }): ReactNode {
  const { t } = useTranslation("usage");
  const share = spentUsd / limitUsd;
  return (
    <>
      <div>
        <p className="flex flex-wrap justify-between gap-x-3">
          <span className="font-medium">{t("budget.title")}</span>
          {t("budget.used", { spent: formatCost(spentUsd), limit: formatCost(limitUsd) })}
        </p>
        <div className="mt-1.5 h-2 overflow-hidden rounded-full bg-line forced-color-adjust-none">
          <div
            className={cx("h-full", share >= BUDGET_WARNING_AT ? "bg-amber" : "bg-accent")}
            style={{ width: `${100 * share}%` }}
          />
        </div>
      </div>
      {share >= 1 && <Warning>{t("budget.spent")}</Warning>}
    </>
  );
}

export function ReviewFigures({ usage: { pullRequests, comments } }: { usage: ProjectUsage }): ReactNode {
  const { t } = useTranslation("usage");
  const { opened, merged, open, closed, unknown, stillAsking, continuations } = pullRequests;
  const known = opened - unknown;
  const percent = (share: number): string => formatNumber(share, { style: "percent" });
  return (
    <Section title={t("review.title")} hint={t("review.hint")}>
      <dl className="grid gap-4 sm:grid-cols-3">
        <Figure
          name={t("review.merged")}
          value={known > 0 ? percent(merged / known) : opened > 0 ? t("review.unknown") : NOTHING}
        >
          {opened === 0 && t("review.noPullRequests")}
          {known > 0 && t("review.states", { merged, open, closed })}{" "}
          {stillAsking ? t("review.asking") : unknown > 0 && t("review.unanswered", { count: unknown })}
        </Figure>
        <Figure
          name={t("review.addressed")}
          value={comments.made > 0 ? percent(comments.addressed / comments.made) : NOTHING}
        >
          {comments.made > 0 ? t("review.comments", comments) : t("review.noComments")}
        </Figure>
        <Figure
          name={t("review.continuations")}
          value={opened > 0 ? formatNumber(continuations / opened, { maximumFractionDigits: 1 }) : NOTHING}
        >
          {opened > 0 ? t("review.rounds", { continuations, opened }) : t("review.noPullRequests")}
        </Figure>
      </dl>
    </Section>
  );
}
