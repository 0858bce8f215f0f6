import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { ChartColumn, ChevronLeft, ChevronRight, Download } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ProjectUsage } from "../../src/protocol/api/usage.ts";
import { API_ROOT, api } from "../api/client.ts";
import { useProjects } from "../api/queries.ts";
import { Found, Section } from "../settings/layout.tsx";
import { buttonClass, IconButton } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { DayChart, formatDay, TallyTable } from "./charts.tsx";
import { ReviewFigures, Totals } from "./figures.tsx";

const ASK_AGAIN_MS = 1_000;

export function UsagePage(): ReactNode {
  const { t } = useTranslation("usage");
  const { projectId } = useParams({ from: "/projects/$projectId/usage" });
  const { month: chosen = "" } = useSearch({ from: "/projects/$projectId/usage" });
  const present = new Date().toISOString().slice(0, 7);
  const month = /^\d{4}-(0[1-9]|1[0-2])$/.test(chosen) ? chosen : present;
  const path = `/projects/${projectId}/usage`;
  const query = useQuery({
    queryKey: ["/projects", projectId, "usage", month],
    queryFn: ({ signal }) => api.get<ProjectUsage>(`${path}?month=${month}`, { signal }),
    refetchInterval: ({ state }) => (state.data?.pullRequests.stillAsking ? ASK_AGAIN_MS : false),
  });
  const csv = (
    <a href={`${API_ROOT}${path}.csv?month=${month}`} download className={buttonClass()}>
      <Download />
      {t("csv")}
    </a>
  );
  return (
    <Found list={useProjects()} id={projectId}>
      {({ name }) => (
        <Page
          wide
          title={t("title")}
          parent={
            <Link to="/projects/$projectId" params={{ projectId }} className="max-w-48 truncate">
              {name}
            </Link>
          }
          actions={csv}
        >
          <MonthPicker month={month} present={present} />
          <Loaded query={query}>
            {(usage) => (
              <>
                <Totals usage={usage} projectId={projectId} isPresent={month === present} />
                <Breakdown usage={usage} />
              </>
            )}
          </Loaded>
        </Page>
      )}
    </Found>
  );
}

function MonthPicker({ month, present }: { month: string; present: string }): ReactNode {
  const { t } = useTranslation("usage");
  const navigate = useNavigate({ from: "/projects/$projectId/usage" });
  function move(months: number): void {
    const first = new Date(month);
    first.setUTCMonth(first.getUTCMonth() + months);
    void navigate({ search: { month: first.toISOString().slice(0, 7) } });
  }
  return (
    <div className="flex items-center gap-2">
      <IconButton variant="secondary" label={t("earlier")} onClick={() => move(-1)}>
        <ChevronLeft />
      </IconButton>
      <IconButton variant="secondary" label={t("later")} disabled={month >= present} onClick={() => move(1)}>
        <ChevronRight />
      </IconButton>
      <p aria-live="polite" className="ml-1 font-medium">
        {formatDay(month, { month: "long", year: "numeric" })}
      </p>
    </div>
  );
}

function Breakdown({ usage }: { usage: ProjectUsage }): ReactNode {
  const { t } = useTranslation("usage");
  const { days, profiles, people, pullRequests } = usage;
  if (profiles.length + pullRequests.opened === 0) {
    return (
      <EmptyState icon={ChartColumn} title={t("empty")}>
        {t("emptyHint")}
      </EmptyState>
    );
  }
  const busyDays = days
    .filter(({ runs, tokens }) => runs + tokens > 0)
    .map((day) => ({ ...day, id: day.day, name: formatDay(day.day) }));
  return (
    <>
      <Section title={t("days.title")} hint={t("days.hint")}>
        <div className="grid gap-6 md:grid-cols-2">
          <DayChart days={days} measure="cost" />
          <DayChart days={days} measure="runs" />
        </div>
        <details>
          <summary className="text-ink-muted [[open]>&]:mb-2">{t("days.table")}</summary>
          <TallyTable heading={t("days.day")} rows={busyDays} />
        </details>
      </Section>
      <div className="grid gap-5 md:grid-cols-2">
        <Section title={t("profiles.title")}>
          <TallyTable heading={t("profiles.name")} rows={profiles} />
        </Section>
        <Section title={t("people.title")}>
          <TallyTable heading={t("people.name")} rows={people} />
        </Section>
      </div>
      <ReviewFigures usage={usage} />
    </>
  );
}
