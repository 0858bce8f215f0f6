import { Link } from "@tanstack/react-router";
import { CornerDownRight, RotateCcw, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { atRest } from "../../src/protocol/run/plan-edits.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";
import { PauseButton } from "../comments/PauseButton.tsx";
import { useCan } from "../people/access.tsx";
import { PlanLine } from "../plan/PlanChecklist.tsx";
import { headlineOf } from "../run-list/run-words.ts";
import { StartRunDialog } from "../run-list/StartRunDialog.tsx";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { Button } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { cx } from "../ui/cx.ts";
import { Editing, useReadOnly } from "../ui/read-only.tsx";
import { useTitle } from "../ui/useTitle.ts";
import { DeleteRun } from "./DeleteRun.tsx";
import { useRun } from "./RunContext.tsx";
import { RunFacts, RunStanding } from "./RunFacts.tsx";
import { useRunCommand } from "./useRunCommand.ts";

interface RunHeaderProps {
  reconnecting: boolean;
  isWide: boolean;
  /** Ends the line of facts, which only a wide header has. */
  children: ReactNode;
}

/** Its lines keep their height whatever the run does, so that nothing below them moves. */
export function RunHeader({ reconnecting, isWide, children }: RunHeaderProps): ReactNode {
  const { t } = useTranslation("runs");
  const { run, state } = useRun();
  const can = useCan();
  useTitle(`${headlineOf(run, useReadOnly())} · ${run.title}`);

  const standing = (
    <div className="flex h-8 pointer-coarse:h-11 min-w-0 flex-1 items-center gap-2">
      <RunStanding />
      {state.plan && <PlanLine plan={state.finish ? atRest(state.plan) : state.plan} />}
    </div>
  );
  return (
    <header className="shrink-0 px-4 pt-2 pointer-coarse:pt-1">
      <div className="relative flex h-8 pointer-coarse:h-11 items-center gap-2">
        <Link to="/" className="text-ink-muted hover:text-ink max-sm:hidden">
          {t("header.runs")}
        </Link>
        <span aria-hidden className="text-line-strong max-sm:hidden">
          /
        </span>
        <h1
          title={run.title}
          className={cx("min-w-0 truncate font-semibold text-base", isWide ? "mr-1 max-w-[34vw]" : "flex-1")}
        >
          {run.title}
        </h1>
        {isWide && standing}
        <span role="status" className="shrink-0 text-ink-muted text-xs">
          {reconnecting && t("header.reconnecting")}
        </span>
        <DeleteRun />
        {hasEnded(run) && can("editor", run.projectId) && <NextRuns />}
        <PauseButton />
        <Editing>{!state.finish && <StopRun />}</Editing>
      </div>
      {isWide ? (
        <div className="flex h-10 pointer-coarse:h-14 items-center gap-2">
          <RunFacts />
          {children}
        </div>
      ) : (
        standing
      )}
    </header>
  );
}

function StopRun(): ReactNode {
  const { t } = useTranslation("runs");
  const { run } = useRun();
  const [asking, setAsking] = useState(false);
  const stop = useRunCommand("cancel");
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Square className="scale-75 fill-current" />
        <span className="max-sm:sr-only">{t("stop.action")}</span>
      </Button>
      {asking && (
        <Confirm
          title={t("stop.title")}
          consequence={t(run.changes.files > 0 ? "stop.keepsWork" : "stop.hasNoWork")}
          label={t("stop.action")}
          act={() => stop.mutateAsync({})}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function NextRuns(): ReactNode {
  const { t } = useTranslation("runs");
  const { state, openContinue } = useRun();
  const [starting, setStarting] = useState(false);
  const { projectId, profile, task, baseBranch, connectorIds, issue, basePullRequest } = state.created;
  useShortcuts({ continue: !useReadOnly() && openContinue });
  return (
    <>
      {/* A merge is no task to start from scratch. */}
      {!state.created.update?.alone && (
        <Button onClick={() => setStarting(true)}>
          <RotateCcw />
          <span className="max-sm:sr-only">{t("header.runAgain")}</span>
        </Button>
      )}
      <Editing>
        <Button onClick={openContinue}>
          <CornerDownRight className="max-sm:hidden" />
          {t("header.continue")}
        </Button>
      </Editing>
      <StartRunDialog
        open={starting}
        onOpenChange={setStarting}
        initial={{
          projectId,
          profileId: profile.id,
          task,
          baseBranch,
          connectorIds,
          issue: issue?.number,
          pullRequest: basePullRequest?.number,
        }}
      />
    </>
  );
}
