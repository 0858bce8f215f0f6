import { Archive, CheckCheck, FileDiff, FileQuestion } from "lucide-react";
import {
  type ComponentProps,
  type ReactNode,
  type RefObject,
  useCallback,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { useDrafts } from "../comments/drafts.ts";
import { FollowUpBar } from "../comments/FollowUpBar.tsx";
import { OtherComments, OtherCommentsLink } from "../comments/OtherComments.tsx";
import { useRun } from "../runs/RunContext.tsx";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { cx } from "../ui/cx.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { formatDateTime } from "../ui/format.ts";
import { useReadOnly } from "../ui/read-only.tsx";
import { Loading } from "../ui/Spinner.tsx";
import { stored } from "../ui/storage.ts";
import { useAddress, useGoTo } from "./address.ts";
import { discussionOf } from "./discussion.ts";
import { FileTree } from "./FileTree.tsx";
import { Reader } from "./Reader.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { type Scope, scopeOf, useScope } from "./useScope.ts";
import { useSeen } from "./useSeen.ts";

/** From these widths there is room for the tree beside the diff, and for the diff's two sides. */
const TREE_PX = 800;
const SPLIT_PX = 700;

const layout = stored("localStorage", "diff-layout");

export function ChangesView(): ReactNode {
  const { t } = useTranslation("changes");
  const { state } = useRun();
  const { id: runId, writes, comments, workspace, finish, contentsExpiredAt } = state;
  const search = useAddress();
  const goTo = useGoTo();
  const scope = scopeOf(search);
  const drafts = useDrafts(runId);
  const isReadOnly = useReadOnly();
  const discussion = useMemo(
    () => discussionOf(state, isReadOnly ? [] : drafts),
    [writes, comments, workspace, contentsExpiredAt, drafts, isReadOnly],
  );
  const seen = useSeen(runId);
  const { listed, entries, error, retry } = useScope(search, discussion, seen.marks);

  const [root, width] = useWidth();
  const isWide = width >= TREE_PX;
  const [treeChoice, setTreeOpen] = useState<boolean>();
  const isTreeOpen = treeChoice ?? isWide;
  const [isSplit, setSplit] = useState(layout.read() === "split");
  const [ignoreWhitespace, setIgnoreWhitespace] = useState(false);
  const [isFollowing, setFollowing] = useState(false);
  const [readingKey, setReadingKey] = useState<string>();
  const [chosen, setChosen] = useState<{ key: string }>();
  const filter = useRef<HTMLInputElement>(null);

  const choose = useCallback(
    (key: string): void => {
      setChosen({ key });
      if (!isWide) setTreeOpen(undefined);
    },
    [isWide],
  );
  function chooseSplit(isOn: boolean): void {
    setSplit(isOn);
    layout.write(isOn ? "split" : "");
  }
  function follow(isOn: boolean): void {
    setFollowing(isOn);
    // Neither of these would show the next edit.
    if (isOn && (scope === "edit" || scope === "step")) void goTo({});
  }
  useShortcuts({
    follow: !finish && (() => follow(!isFollowing)),
    findFile() {
      flushSync(() => setTreeOpen(true));
      filter.current?.select();
    },
  });

  const { others } = discussion;
  const namesOther = others.some(({ id }) => id === search.comment);
  // It still does once the comment that it names is discarded.
  const namesNone = search.comment && !search.file && !comments.some(({ id }) => id === search.comment);
  const hasNoFiles = scope === "run" && entries.length === 0;
  const showsOthers = others.length > 0 && (namesOther || Boolean(namesNone) || hasNoFiles);
  const linkScope = useMemo(() => ({ scope: search.scope, step: search.step }), [search.scope, search.step]);

  function body(): ReactNode {
    if (contentsExpiredAt) {
      return (
        <NoDiff icon={Archive} title={t("empty.expired")}>
          {t("empty.expiredHint", { date: formatDateTime(contentsExpiredAt) })}
        </NoDiff>
      );
    }
    const noFiles = hasNoFiles ? t(finish ? "empty.ended" : "empty.live") : undefined;
    if (showsOthers)
      return <OtherComments comments={others} linkedComment={search.comment} noFiles={noFiles} />;
    if (!listed) return !error && <Loading />;
    if (entries.length === 0) return <Empty scope={scope} />;
    return (
      <Reader
        key={`${scope}:${search.step}`}
        {...{ scope, entries, listed, discussion, seen, ignoreWhitespace, readingKey, chosen, isFollowing }}
        isSplit={isSplit && width >= SPLIT_PX}
        onReading={setReadingKey}
        onLeaveAgent={() => setFollowing(false)}
      />
    );
  }

  return (
    <div ref={root} className="@container flex h-full min-h-0 flex-1 flex-col">
      <Toolbar
        entries={listed ?? entries}
        seenOf={seen.of}
        tree={[isTreeOpen, setTreeOpen]}
        whitespace={[ignoreWhitespace, setIgnoreWhitespace]}
        follow={finish ? undefined : [isFollowing, follow]}
        split={width < SPLIT_PX ? undefined : [isSplit, chooseSplit]}
      />
      <ErrorNote
        error={error ?? seen.error}
        onRetry={error ? retry : undefined}
        className="shrink-0 rounded-none"
      />
      <div className="relative flex min-h-0 flex-1">
        {isTreeOpen && (
          <div
            className={cx(
              "flex shrink-0 bg-surface",
              isWide ? "w-64 border-r @6xl:w-72" : "absolute inset-0 z-20",
            )}
          >
            <FileTree
              entries={listed ?? entries}
              scope={linkScope}
              discussion={discussion}
              seenOf={seen.of}
              readingKey={showsOthers ? undefined : readingKey}
              onChoose={choose}
              filterRef={filter}
            >
              {others.length > 0 && (
                <div onClickCapture={() => isWide || setTreeOpen(undefined)}>
                  <OtherCommentsLink comments={others} isSelected={showsOthers} />
                </div>
              )}
            </FileTree>
          </div>
        )}
        <div inert={isTreeOpen && !isWide} className="flex min-h-0 min-w-0 flex-1 flex-col">
          {body()}
        </div>
      </div>
      <FollowUpBar />
    </div>
  );
}

/** Changes may have the whole window or a pane of it. Hidden, it keeps the width that it had. */
function useWidth(): [ref: RefObject<HTMLDivElement | null>, width: number] {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(innerWidth);
  useLayoutEffect(() => {
    const measure = (): void => setWidth((known) => ref.current?.offsetWidth || known);
    const sizes = new ResizeObserver(measure);
    if (ref.current) sizes.observe(ref.current);
    measure();
    return () => sizes.disconnect();
  }, []);
  return [ref, width];
}

function Empty({ scope }: { scope: Scope }): ReactNode {
  const { t } = useTranslation("changes");
  const { finish, rewinds, workspace } = useRun().state;
  const ended =
    workspace?.merge && !workspace.conflicts && finish?.status === "succeeded" ? "merged" : "ended";
  const why = scope === "run" || scope === "branch" ? (finish ? ended : "live") : scope;
  const icon = why === "since" ? CheckCheck : why === "edit" ? FileQuestion : FileDiff;
  return (
    <NoDiff icon={icon} title={t(`empty.${why}`)}>
      {t(why === "edit" && rewinds.length > 0 ? "empty.rewoundHint" : `empty.${why}Hint`)}
    </NoDiff>
  );
}

/** It takes the focus that a file's name would. */
function NoDiff(props: ComponentProps<typeof EmptyState>): ReactNode {
  return (
    <div tabIndex={-1} data-reading className="flex-1 -outline-offset-2">
      <EmptyState {...props} />
    </div>
  );
}
