import { memo, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { FileDiff } from "../../src/protocol/diff.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import type { Comment } from "../../src/protocol/run.ts";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Loading } from "../ui/Spinner.tsx";
import { Diff } from "./Diff.tsx";
import type { Draft } from "./drafts.ts";
import { EditStepper } from "./EditStepper.tsx";
import { Counts, FilePath, StatusLabel } from "./FileLabels.tsx";
import type { Selection } from "./selection.ts";
import { useShownDiff } from "./useShownDiff.ts";
import { visible } from "./visible.ts";

interface FilePaneProps {
  runId: string;
  selection: Selection;
  comments: readonly Comment[];
  drafts: readonly Draft[];
  linkedComment?: string;
}

export const FilePane = memo(function FilePane({ selection, ...props }: FilePaneProps): ReactNode {
  const { t } = useTranslation("changes");
  const { file, write } = selection;
  const [full, setFull] = useState(false);
  const { shown, error, isFetching, retry } = useShownDiff(props.runId, selection, full);
  const cut = shown && cutOf(shown.diff);
  const offer = cut && (
    <div className="-my-px flex shrink-0 flex-wrap items-center justify-center gap-x-3 gap-y-1 border-y bg-surface-sunken px-4 py-2 text-ink-muted">
      {t(`diff.${cut}`, { lines: LIMITS.diffLines, kilobytes: LIMITS.diffFileBytes / 1024 })}
      <Button size="sm" loading={full && isFetching} onClick={() => (full ? retry() : setFull(true))}>
        {t("diff.loadFull")}
      </Button>
    </div>
  );
  return (
    <section
      aria-label={t("diff.label", { path: visible(file.path) })}
      aria-busy={isFetching}
      className="flex min-h-0 min-w-0 flex-1 flex-col bg-surface-raised"
    >
      <header className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-4 py-2">
        <div className="flex min-w-0 flex-1 basis-64 items-center gap-2">
          <h2 className="flex min-w-0 font-medium">
            <FilePath path={file.path} />
          </h2>
          <StatusLabel status={write?.blocked ? "blocked" : file.status} />
          {!write?.blocked && <Counts {...(write ?? file)} />}
        </div>
        <EditStepper selection={selection} />
      </header>
      {cut === "large_file" && offer}
      {shown ? <Diff key={shown.write?.id} file={file} shown={shown} {...props} /> : !error && <Loading />}
      <ErrorNote error={error} onRetry={retry} className="m-3 shrink-0" />
      {cut !== "large_file" && offer}
    </section>
  );
});

/** What loading the full diff would bring. */
function cutOf({ omitted, sections }: FileDiff): "large_file" | "long_diff" | "long_lines" | undefined {
  if (omitted === "long_diff") return sections.flat().length < LIMITS.diffLines ? "long_lines" : omitted;
  return omitted === "large_file" ? omitted : undefined;
}
