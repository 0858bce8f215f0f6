import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { StepBadge } from "../plan/StepBadge.tsx";
import { RewindButton } from "../runs/rewind/RewindButton.tsx";
import { Editing } from "../ui/read-only.tsx";
import type { Discussion } from "./Diff.tsx";
import { DiffBody } from "./DiffBody.tsx";
import { EditStepper } from "./EditStepper.tsx";
import { Counts, FilePath, StatusLabel } from "./FileLabels.tsx";
import type { Selection } from "./selection.ts";
import { visible } from "./visible.ts";

interface FilePaneProps extends Discussion {
  runId: string;
  selection: Selection;
}

export const FilePane = memo(function FilePane({
  runId,
  selection,
  ...discussion
}: FilePaneProps): ReactNode {
  const { t } = useTranslation("changes");
  const { file, write } = selection;
  // The write that the stepper rests on.
  const current = write ?? file.writes.at(-1);
  const showsSeveral = !write && file.writes.length > 1;
  return (
    <section
      aria-label={t("diff.label", { path: visible(file.path) })}
      className="flex min-h-0 min-w-0 flex-1 flex-col bg-surface-raised"
    >
      <header className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-4 py-2 pointer-coarse:gap-y-1 pointer-coarse:pt-0 pointer-coarse:pb-1.5">
        <div className="flex min-w-0 flex-1 basis-64 items-center gap-2">
          <h2 tabIndex={-1} className="flex min-w-0 rounded-sm font-medium outline-offset-2">
            <FilePath path={file.path} />
          </h2>
          <StatusLabel status={write?.blocked ? "blocked" : file.status} />
          {!write?.blocked && <Counts {...(write ?? file)} />}
          {current && (write || file.writes.every(({ step }) => step === current.step)) && (
            <span className="contents max-sm:hidden">
              <StepBadge write={current} />
            </span>
          )}
        </div>
        {current && <RewindButton write={current} edit={showsSeveral ? file.writes.length : undefined} />}
        <EditStepper selection={selection} />
        {!write?.blocked && (
          <Editing>
            <p className="not-pointer-coarse:hidden flex-1 basis-24 text-right text-ink-muted text-xs leading-tight">
              {t("diff.tapHint")}
            </p>
          </Editing>
        )}
      </header>
      <DiffBody runId={runId} selection={selection} discussion={discussion} />
    </section>
  );
});
