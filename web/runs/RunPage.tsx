import { Link, useParams } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import { memo, type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { viewOf } from "../../src/protocol/api/view.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { useProjects } from "../api/queries.ts";
import { useCan } from "../people/access.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { ReadOnlyContext } from "../ui/read-only.tsx";
import { Loading } from "../ui/Spinner.tsx";
import { ContinueDialog } from "./ContinueDialog.tsx";
import { type OpenRun, RewindContext, RunContext, StreamingTextContext } from "./RunContext.tsx";
import { RunLayout } from "./RunLayout.tsx";
import { RewindDialog } from "./rewind/RewindDialog.tsx";
import { isMissing, type Log, useLiveLog } from "./useLiveLog.ts";

export function RunPage(): ReactNode {
  const { runId } = useParams({ from: "/runs/$runId" });
  return <LiveRun key={runId} runId={runId} />;
}

function LiveRun({ runId }: { runId: string }): ReactNode {
  const { t } = useTranslation("runs");
  const { log, streamingText, trouble } = useLiveLog(runId);
  const projects = useProjects();
  const can = useCan();
  if (isMissing(trouble)) {
    const why = log ? "lost" : "missing";
    const back = (
      <Link to="/" className={buttonClass()}>
        {t("missing.back")}
      </Link>
    );
    return (
      <EmptyState icon={SearchX} title={t(`${why}.title`)} action={back}>
        {t(`${why}.hint`)}
      </EmptyState>
    );
  }
  // The projects say which controls this person gets.
  if (!log || !projects.isFetched)
    return trouble ? <ErrorNote error={trouble} className="m-4" /> : <Loading />;
  return (
    <StreamingTextContext value={streamingText}>
      <ReadOnlyContext
        value={log.state.contentsExpiredAt !== undefined || !can("editor", log.state.created.projectId)}
      >
        <LoadedRun log={log} reconnecting={trouble !== undefined} />
      </ReadOnlyContext>
    </StreamingTextContext>
  );
}

const LoadedRun = memo(function LoadedRun({
  log,
  reconnecting,
}: {
  log: Log;
  reconnecting: boolean;
}): ReactNode {
  const [continuing, setContinuing] = useState(false);
  const [rewinding, setRewinding] = useState<Write>();
  const open = useMemo<OpenRun>(
    () => ({
      ...log,
      run: viewOf(log.state),
      openContinue: () => setContinuing(true),
    }),
    [log],
  );
  const { state } = log;
  const isPublishing = (state.finish && !hasEnded(state)) || state.publication?.status === "publishing";
  return (
    <RunContext value={open}>
      <RewindContext value={isPublishing ? undefined : setRewinding}>
        <RunLayout reconnecting={reconnecting} />
      </RewindContext>
      <ContinueDialog open={continuing} onOpenChange={setContinuing} />
      {rewinding && <RewindDialog write={rewinding} onClose={() => setRewinding(undefined)} />}
    </RunContext>
  );
});
