import i18next from "i18next";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ProjectUsage, Tally } from "../../src/protocol/api/usage.ts";
import { formatCost, formatDateTime, formatNumber } from "../ui/format.ts";

type Measure = "cost" | "runs";

const MEASURES = ["cost", "runs"] as const;
const BAR = { cost: "bg-accent", runs: "bg-ink-muted" };

function amountOf(tally: Tally, measure: Measure): number {
  return measure === "cost" ? tally.costUsd : tally.runs;
}

/** What has no price is never shown as free. */
export function textOf({ costUsd, runs, unpricedTokens }: Tally, measure: Measure): string {
  if (measure === "runs") return formatNumber(runs);
  if (unpricedTokens === 0) return formatCost(costUsd);
  return costUsd === 0 ? formatCost(null) : i18next.t("usage:atLeast", { cost: formatCost(costUsd) });
}

/** A bar's length beside the longest. Whatever is more than nothing can be seen. */
function lengthOf(tally: Tally, all: readonly Tally[], measure: Measure): string {
  const amount = amountOf(tally, measure);
  const most = Math.max(...all.map((each) => amountOf(each, measure)));
  return amount > 0 ? `max(2px, ${(100 * amount) / most}%)` : "0";
}

export function formatDay(
  day: string,
  parts: Intl.DateTimeFormatOptions = { day: "numeric", month: "short" },
): string {
  return formatDateTime(day, { dateStyle: undefined, timeStyle: undefined, timeZone: "UTC", ...parts });
}

/** The bars are for the eye. The same numbers are in a table below them. */
export function DayChart({ days, measure }: { days: ProjectUsage["days"]; measure: Measure }): ReactNode {
  const { t } = useTranslation("usage");
  const top = days.reduce((best, day) => (amountOf(day, measure) > amountOf(best, measure) ? day : best));
  return (
    <figure className="min-w-0">
      <figcaption className="mb-2 flex flex-wrap items-baseline justify-between gap-x-3">
        <span className="font-medium">{t(`days.${measure}`)}</span>
        {amountOf(top, measure) > 0 && (
          <span className="text-ink-muted text-xs">
            {t("days.most", { amount: textOf(top, measure), day: formatDay(top.day) })}
          </span>
        )}
      </figcaption>
      <div aria-hidden className="flex">
        {days.map((day, index) => (
          <div
            key={day.day}
            title={`${formatDay(day.day)}: ${textOf(day, measure)}`}
            className="min-w-0 flex-1"
          >
            <div className="flex h-32 items-end border-line-strong border-b px-px hover:bg-hover">
              <div
                className={`w-full rounded-t-xs forced-color-adjust-none ${BAR[measure]}`}
                style={{ height: lengthOf(day, days, measure) }}
              />
            </div>
            <div className="mt-1 flex justify-center text-ink-muted text-xs">
              {index % 7 === 0 && index + 1}
            </div>
          </div>
        ))}
      </div>
    </figure>
  );
}

interface TallyTableProps {
  /** What the rows are. */
  heading: string;
  rows: readonly (Tally & { id: string; name: string })[];
}

export function TallyTable({ heading, rows }: TallyTableProps): ReactNode {
  const { t } = useTranslation("usage");
  return (
    <table className="w-full table-fixed text-left">
      <thead className="text-ink-muted text-xs">
        <tr className="*:pb-1 *:font-medium">
          <th scope="col">{heading}</th>
          <th scope="col" className="w-1/3 pl-3">
            {t("cost")}
          </th>
          <th scope="col" className="w-1/4 pl-3">
            {t("runs")}
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className="border-t *:py-1.5 *:align-top">
            <th scope="row" className="wrap-anywhere font-normal">
              {row.name}
            </th>
            {MEASURES.map((measure) => (
              <td key={measure} className="pl-3 tabular-nums">
                {textOf(row, measure)}
                <div
                  className={`mt-0.5 h-1.5 rounded-xs forced-color-adjust-none ${BAR[measure]}`}
                  style={{ width: lengthOf(row, rows, measure) }}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
