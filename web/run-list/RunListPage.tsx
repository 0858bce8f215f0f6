import { Link } from "@tanstack/react-router";
import { Inbox, Plus, SearchX } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Run } from "../../src/protocol/api/run.ts";
import { useProfiles, useProjects } from "../api/queries.ts";
import { useCan } from "../people/access.tsx";
import { Button, buttonClass } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { CARD, Page } from "../ui/Page.tsx";
import { ReadOnlyContext } from "../ui/read-only.tsx";
import { useNow } from "../ui/useNow.ts";
import { Filters, useFilter } from "./Filters.tsx";
import { useRuns } from "./queries.ts";
import { RunRow } from "./RunRow.tsx";
import { StartRunDialog } from "./StartRunDialog.tsx";
import { usePlace } from "./usePlace.ts";

export function RunListPage(): ReactNode {
  const { t } = useTranslation("run-list");
  const filter = useFilter();
  const { project: projectId, ...narrowing } = filter;
  const runs = useRuns(filter);
  const scroller = usePlace(runs);
  const can = useCan();
  const { data: projects = [] } = useProjects();
  const canStart = projectId
    ? can("editor", projectId)
    : can("admin") || projects.some(({ id }) => can("editor", id));
  const needsMe = (run: Run): boolean => run.needsYou !== undefined && can("editor", run.projectId);
  const [starting, setStarting] = useState(false);
  const actions = canStart && (
    <Button variant="primary" onClick={() => setStarting(true)}>
      <Plus />
      {t("newRun")}
    </Button>
  );
  const empty = Object.values(narrowing).some(Boolean) ? (
    <EmptyState
      icon={SearchX}
      title={t("noMatch.title")}
      action={
        <Link to="/" className={buttonClass()}>
          {t("noMatch.action")}
        </Link>
      }
    >
      {t(filter.q ? "noMatch.words" : "noMatch.filters")}
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title={t("empty.title")}>
      {t(canStart ? "empty.body" : "empty.viewer")}
    </EmptyState>
  );
  return (
    <Page wide ref={scroller} title={t("title")} actions={actions}>
      {can("admin") && <SetUpPrompt />}
      <Filters filter={filter} />
      <Loaded query={runs}>
        {(items) => (
          <>
            <ErrorNote error={runs.error} onRetry={runs.refetch} />
            <Group urgent title={t("needsYou")} runs={items.filter(needsMe)} />
            <Group title={t("recent")} runs={items.filter((run) => !needsMe(run))} />
            {items.length === 0 && !runs.isPlaceholderData && empty}
          </>
        )}
      </Loaded>
      {runs.hasNextPage && (
        <Button
          className="self-center"
          loading={runs.isFetchingNextPage}
          onClick={() => runs.fetchNextPage()}
        >
          {t("more")}
        </Button>
      )}
      <StartRunDialog open={starting} onOpenChange={setStarting} initial={{ projectId }} />
    </Page>
  );
}

/** For someone who has so far tried only the sample. */
function SetUpPrompt(): ReactNode {
  const { t } = useTranslation("run-list");
  const { data: profiles } = useProfiles();
  if (!profiles?.every(({ scripted }) => scripted)) return null;
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-lg bg-accent-soft px-4 py-3">
      <p>{t("setUp.prompt")}</p>
      <Link to="/start" className={buttonClass()}>
        {t("setUp.action")}
      </Link>
    </div>
  );
}

function Group({ title, runs, urgent }: { title: string; runs: Run[]; urgent?: boolean }): ReactNode {
  const id = useId();
  const now = useNow(urgent ? 1_000 : 15_000);
  const { data: projects } = useProjects();
  const can = useCan();
  if (runs.length === 0) return null;
  return (
    <section aria-labelledby={id} className={cx(CARD, "overflow-hidden", urgent && "border-amber-line")}>
      <h2
        id={id}
        className={cx(
          "px-4 py-2 font-medium text-xs",
          urgent ? "bg-amber-soft text-amber" : "bg-surface-sunken text-ink-muted",
        )}
      >
        {title}
      </h2>
      <ul>
        {runs.map((run) => (
          <ReadOnlyContext key={run.id} value={!can("editor", run.projectId)}>
            <RunRow
              run={run}
              projectName={projects?.find(({ id }) => id === run.projectId)?.name}
              now={now}
            />
          </ReadOnlyContext>
        ))}
      </ul>
    </section>
  );
}
