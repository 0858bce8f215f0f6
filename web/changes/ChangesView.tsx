import { useNavigate, useSearch } from "@tanstack/react-router";
import { Archive, FileDiff, FileQuestion } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { commentsOf } from "../../src/protocol/run/state.ts";
import { useDrafts } from "../comments/drafts.ts";
import { FollowUpBar } from "../comments/FollowUpBar.tsx";
import { OtherComments, OtherCommentsLink } from "../comments/OtherComments.tsx";
import { useRun } from "../runs/RunContext.tsx";
import { focusView } from "../runs/useFocusKeeper.ts";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { formatDateTime } from "../ui/format.ts";
import { FileList } from "./FileList.tsx";
import { FilePane } from "./FilePane.tsx";
import { commentsApart, listingOf } from "./listing.ts";
import { type ChangesSearch, namesOthers, selectionOf } from "./selection.ts";

const UNNAMED: ChangesSearch = {};

export function ChangesView(): ReactNode {
  const { t } = useTranslation("changes");
  const { state } = useRun();
  const { id: runId, writes, finish, rewinds, contentsExpiredAt } = state;
  const search = useSearch({ from: "/runs/$runId/changes", shouldThrow: false }) ?? UNNAMED;
  const navigate = useNavigate({ from: "/runs/$runId/changes" });
  const drafts = useDrafts(runId);
  const comments = useMemo(() => commentsOf(state), [state.comments]);
  const others = useMemo(
    () => (contentsExpiredAt ? [] : commentsApart(comments, writes)),
    [comments, writes, contentsExpiredAt],
  );
  const showsOthers = others.length > 0 && (writes.length === 0 || namesOthers(search, comments, others));
  const selection = useMemo(
    () => (showsOthers ? undefined : selectionOf({ writes, comments }, search)),
    [showsOthers, writes, comments, search],
  );

  // The address always names what is on show, so that no later write can put something else in its place.
  const file = selection?.file.path ?? search.file;
  const comment = search.comment ?? (showsOthers ? others[0]?.id : undefined);
  useEffect(() => {
    if (search !== UNNAMED && (file !== search.file || comment !== search.comment)) {
      void navigate({ search: { ...search, file, comment }, replace: true });
    }
  }, [file, comment, search, navigate]);

  function showFile(step: 1 | -1): void {
    const files = listingOf(writes, comments, drafts, selection?.file);
    const next = files[files.findIndex(({ file }) => file === selection?.file) + step];
    if (next) void navigate({ search: { file: next.file.path } }).then(() => focusView());
  }
  useShortcuts({ nextFile: () => showFile(1), previousFile: () => showFile(-1) });

  const noFiles = writes.length === 0 ? t(finish ? "empty.ended" : "empty.live") : undefined;
  if (noFiles && !showsOthers) {
    return (
      <NoDiff icon={FileDiff} title={noFiles}>
        {t(finish ? "empty.endedHint" : "empty.liveHint")}
      </NoDiff>
    );
  }
  return (
    <div className="flex h-full min-h-0 flex-1 flex-col">
      <FollowUpBar />
      <div className="relative flex min-h-0 flex-1 flex-col md:flex-row">
        {!noFiles && (
          <FileList
            runId={runId}
            writes={writes}
            comments={comments}
            drafts={drafts}
            selected={selection?.file}
          >
            {others.length > 0 && <OtherCommentsLink comments={others} isSelected={showsOthers} />}
          </FileList>
        )}
        {contentsExpiredAt ? (
          <NoDiff icon={Archive} title={t("empty.expired")}>
            {t("empty.expiredHint", { date: formatDateTime(contentsExpiredAt) })}
          </NoDiff>
        ) : showsOthers ? (
          <OtherComments comments={others} linkedComment={search.comment} noFiles={noFiles} />
        ) : selection ? (
          <FilePane
            key={`${runId}:${selection.file.writes[0]?.id}`}
            runId={runId}
            selection={selection}
            writes={writes}
            comments={comments}
            drafts={drafts}
            linkedComment={search.comment}
          />
        ) : (
          <NoDiff icon={FileQuestion} title={t("empty.unknown")}>
            {t(rewinds.length > 0 ? "empty.rewoundHint" : "empty.unknownHint")}
          </NoDiff>
        )}
      </div>
    </div>
  );
}

/** It takes the focus that a file's name would. */
function NoDiff(props: ComponentProps<typeof EmptyState>): ReactNode {
  return (
    <div tabIndex={-1} className="flex-1 -outline-offset-2">
      <EmptyState {...props} />
    </div>
  );
}
