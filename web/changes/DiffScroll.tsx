import {
  type FocusEvent,
  Fragment,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useReducer,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { useRun } from "../runs/RunContext.tsx";
import { useReadOnly } from "../ui/read-only.tsx";
import { Line } from "./Line.tsx";
import { RowView } from "./RowView.tsx";
import { commentKey, type FileView, headerKey, numberIn, type Row, type Stretch } from "./rows.ts";
import { isAmong } from "./shown.ts";
import { useCommenting } from "./useCommenting.ts";
import type { Files } from "./useFiles.ts";
import { useLatest } from "./useLatest.ts";
import { useLineCursor } from "./useLineCursor.ts";
import { createViewport, type Viewport } from "./viewport.ts";
import { visible } from "./visible.ts";
import "./diff.css";

/** Somewhere to scroll to, once: a file's header, or one of its rows, comments or new lines. */
export interface Target {
  fileKey: string;
  comment?: string;
  line?: number;
  row?: { key: string; offset: number };
}

interface DiffScrollProps {
  files: Files;
  /** Without it, this is a diff within some other card: it has no headers, and takes no comments. */
  renderHeader?(file: FileView): ReactNode;
  target?: Target;
  /** Says which file is being read. */
  onMove?(fileKey: string | undefined, byReader: boolean): void;
  /** Says how to get back to what is in view. */
  onPlace?(place: Target | undefined): void;
  ref?: Ref<Viewport>;
}

/** Any number of files in one scroll. Their rows lie in the normal flow, with margins for those left out. */
export function DiffScroll({
  files,
  renderHeader,
  target,
  onMove,
  onPlace,
  ref,
}: DiffScrollProps): ReactNode {
  const { t } = useTranslation("changes");
  const { rows, actions } = files;
  const [, redraw] = useReducer((count) => count + 1, 0);
  const reached = useRef(new WeakSet<Target>()).current;
  const tell = useLatest((byReader: boolean): void => {
    if (byReader && target) reached.add(target);
    onMove?.(viewport.reading()?.file.entry.key, byReader);
    if (!target || reached.has(target)) onPlace?.(placeIn(viewport));
  });
  const [viewport] = useState(() =>
    createViewport({
      redraw: (isUrgent) => (isUrgent ? flushSync(redraw) : redraw()),
      onScroll: tell,
    }),
  );
  useImperativeHandle(ref, () => viewport, [viewport]);
  const runId = useRun().state.id;
  const commenting = useCommenting(runId, rows);
  const handlers = useReadOnly() || !renderHeader ? undefined : commenting.handlers;
  const { cursorKey, setCursorKey, focusRow } = useLineCursor(viewport, rows, renderHeader && commenting);

  const plan = viewport.plan(rows, ({ kind, key }) => kind === "draft" || key === cursorKey);
  const sought =
    target && !reached.has(target) ? rows.filter(({ file }) => file.entry.key === target.fileKey) : [];
  useLayoutEffect(() => {
    viewport.settle(plan);
    if (target && seek(viewport, target, sought)) reached.add(target);
    const [near, drawn] = [
      rows.slice(plan.first, plan.last + 1),
      plan.indexes.flatMap((index) => rows[index] ?? []),
    ];
    files.load([...new Set([...sought.slice(0, 1), ...near, ...drawn].map(({ file }) => file))]);
  });
  useEffect(() => tell(false), [rows, target]);

  function noteFocus({ target: focused }: FocusEvent): void {
    const key = focused.closest(".gutter, .gap") && focused.closest<HTMLElement>("[data-key]")?.dataset.key;
    if (key) setCursorKey(key);
    tell(true);
  }

  const onLeave = useLatest((row: Row): void => {
    if (!viewport.elementOf(row.key)?.contains(document.activeElement)) return;
    const line = rows
      .slice(
        0,
        rows.findIndex(({ key }) => key === row.key),
      )
      .findLast(({ kind }) => kind === "line");
    if (line?.file.entry.key === row.file.entry.key)
      viewport
        .elementOf(line.key)
        ?.querySelector<HTMLElement>("button.gutter")
        ?.focus({ preventScroll: true });
  });

  /** The button goes with its gap, so the focus goes to the first line that it brought. */
  const onOpen = useLatest(({ file }: Row, stretch: Stretch): void => {
    flushSync(() => actions.open(file, stretch));
    focusRow(`${headerKey(file.entry.key)}old:${stretch[0]}`);
  });

  function draw(row: Row): ReactNode {
    const isTabStop = row.key === cursorKey;
    if (row.kind === "header") return renderHeader?.(row.file);
    if (row.kind !== "line") {
      return (
        <RowView {...{ runId, row, actions, isTabStop, onLeave, onOpen }} linkedComment={target?.comment} />
      );
    }
    const { picked } = commenting;
    const ranges =
      picked?.fileKey === row.file.entry.key ? [picked.lines, ...(row.ranges ?? [])] : row.ranges;
    const sides = row.lines.length === 1 ? [undefined] : (["old", "new"] as const);
    return sides.map((side, half) => {
      const line = row.lines[half];
      if (!line) return <div key={side} className="no-line" />;
      const isInRange =
        ranges?.some((range) => isAmong(range, line) && (side ?? range.side) === range.side) ?? false;
      return (
        <Line key={side ?? "new"} shown={row.shown} {...{ line, side, isTabStop, isInRange, handlers }} />
      );
    });
  }

  // Each draft heads a group of its own. React then never moves it to reorder the lines around it,
  // which would interrupt an input method and close a phone's keyboard.
  const sections: { file: FileView; marginTop: number; groups: { key: string; children: ReactNode[] }[] }[] =
    [];
  let end = 0;
  for (const index of plan.indexes) {
    const row = rows[index];
    if (!row) continue;
    const { kind, key, file } = row;
    const marginTop = (plan.tops[index] ?? 0) - end;
    end = plan.tops[index + 1] ?? 0;
    if (kind === "header") sections.push({ file, marginTop, groups: [] });
    const groups = sections.at(-1)?.groups;
    if (kind === "header" || kind === "draft") groups?.push({ key, children: [] });
    groups?.at(-1)?.children.push(
      <div
        key={key}
        ref={viewport.measure}
        data-key={key}
        className={kind === "line" && file.isSplit ? "pair" : kind === "header" ? "file-header" : undefined}
        style={marginTop > 0 && kind !== "header" ? { marginTop } : undefined}
      >
        {draw(row)}
      </div>,
    );
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears events on their way up
    <div ref={viewport.attach} className="diff" onFocus={noteFocus} onPointerDown={keepSelectionToOneSide}>
      {sections.map(({ file, marginTop, groups }) => (
        <section
          key={file.entry.key}
          aria-label={renderHeader && t("diff.label", { path: visible(file.entry.path) })}
          data-one-sided={!file.entry.before || !file.entry.after || undefined}
          aria-busy={!file.isCurrent && !file.isFolded}
          // So that the last file too can be scrolled to the top.
          style={{
            marginTop,
            minHeight: renderHeader && file === rows.at(-1)?.file ? plan.height : undefined,
          }}
        >
          {groups.map(({ key, children }) => (
            <Fragment key={key}>{children}</Fragment>
          ))}
        </section>
      ))}
      <div style={{ height: (plan.tops.at(-1) ?? 0) - end }} />
    </div>
  );
}

/** In a split diff, text that is selected and copied comes from the side on which the drag began. */
function keepSelectionToOneSide({ target, currentTarget }: PointerEvent<HTMLElement>): void {
  const half = target instanceof Element ? target.closest(".pair > *") : null;
  if (half) currentTarget.dataset.selects = half.nextSibling ? "old" : "new";
}

function placeIn(viewport: Viewport): Target | undefined {
  const place = viewport.place();
  if (!place) return undefined;
  const { row, offset } = place;
  return { fileKey: row.file.entry.key, line: numberIn(row, "new"), row: { key: row.key, offset } };
}

/** Whether it has arrived. Anything below a header can be found only once its file's latest diff is here. */
function seek(viewport: Viewport, target: Target, rows: readonly Row[]): boolean {
  const { comment, line, row } = target;
  const [header] = rows;
  if (!header) return false;
  const { isCurrent, isFolded } = header.file;
  if ((comment || line || row) && !isCurrent && !isFolded) return false;
  const found =
    rows.find(({ key }) => key === (row?.key ?? (comment && commentKey(comment)))) ??
    rows.find((each) => line && numberIn(each, "new") >= line);
  viewport.show((found ?? header).key, found ? row?.offset : 0);
  return true;
}
