import { useSortable } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { ChevronDown, ChevronUp, GripVertical, Trash2, Undo2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Fault } from "../messages/server-words.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { cx } from "../ui/cx.ts";
import type { DraftStep } from "./draft.ts";
import { Paths } from "./Paths.tsx";
import { PathsField } from "./PathsField.tsx";
import { Marks, STRUCK } from "./RevisionMarks.tsx";
import type { StepMarks } from "./revision.ts";
import { StepFaults } from "./StepFaults.tsx";

/** Reads as text until it is pointed at. */
const QUIET = "not-focus:not-hover:border-transparent py-0.5! pointer-coarse:py-2.25!";
const COLUMNS = "grid min-w-0 flex-1 items-start md:grid-cols-[3fr_2fr] md:grid-rows-[auto_1fr]";

interface StepRowProps {
  step: DraftStep;
  number: number;
  isLast: boolean;
  added: boolean;
  /** What the agent's revision did to it. */
  marks?: StepMarks;
  faults?: Fault[];
  /** Whether removing it, or bringing it back, leaves a plan of an allowed length. */
  canToggle: boolean;
  onChange(change: Partial<DraftStep>): void;
  onNudge(direction: -1 | 1): void;
  onSend(): void;
}

export function StepRow(props: StepRowProps): ReactNode {
  const { step, number, marks, isLast, canToggle, onChange, onNudge } = props;
  const { t } = useTranslation("plan");
  const { attributes, listeners, setNodeRef, transform, transition, isDragging } = useSortable({
    id: step.key,
  });

  const undo = step.history ? "restore" : "undo";

  function onHandleKey(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    onNudge(event.key === "ArrowUp" ? -1 : 1);
  }

  return (
    <li
      ref={setNodeRef}
      style={{ transform: CSS.Translate.toString(transform), transition }}
      className={cx(
        "relative flex items-start bg-surface-raised py-1.5",
        isDragging && "z-10 rounded-md shadow-lg ring ring-line",
      )}
    >
      {step.removed ? (
        <div
          className={cx(
            COLUMNS,
            "wrap-anywhere ml-11 pointer-coarse:ml-15 self-center text-ink-muted *:px-2.75",
          )}
        >
          <p>
            <del>{step.title}</del>
            {step.history && <span className="block text-xs">{t(`step.${step.history}`)}</span>}
          </p>
          <del className={STRUCK}>
            <Paths paths={step.paths} />
          </del>
        </div>
      ) : (
        <>
          <div className="flex flex-col">
            <IconButton
              size="sm"
              label={t("step.move", { number })}
              title={t("step.moveHint")}
              aria-describedby={attributes["aria-describedby"]}
              className="cursor-grab touch-none"
              onKeyDown={onHandleKey}
              {...listeners}
            >
              <GripVertical />
            </IconButton>
            {/* A finger has no arrow keys, and a drag is awkward where one step fills half the screen. */}
            <div className="not-pointer-coarse:hidden flex flex-col">
              <IconButton
                size="sm"
                label={t("step.moveUp", { number })}
                disabled={number === 1}
                onClick={() => onNudge(-1)}
              >
                <ChevronUp />
              </IconButton>
              <IconButton
                size="sm"
                label={t("step.moveDown", { number })}
                disabled={isLast}
                onClick={() => onNudge(1)}
              >
                <ChevronDown />
              </IconButton>
            </div>
          </div>
          <span className="w-4 shrink-0 text-ink-muted text-xs tabular-nums leading-7 pointer-coarse:leading-11">
            {number}
          </span>
          <div className="min-w-0 flex-1">
            {marks && <Marks marks={marks} />}
            <Fields {...props} />
            <StepFaults faults={props.faults} number={number} />
          </div>
        </>
      )}
      {/* One button for both, so that the focus stays on it and a slip is undone with the same key. */}
      <div className="flex shrink-0 justify-end md:w-24">
        <Button
          size="sm"
          variant="ghost"
          aria-label={
            step.removed ? t(`step.${undo}Named`, { title: step.title }) : t("step.remove", { number })
          }
          disabled={!canToggle}
          onClick={() => onChange({ removed: !step.removed })}
        >
          {step.removed ? <Undo2 /> : <Trash2 />}
          {step.removed && t(`step.${undo}`)}
        </Button>
      </div>
    </li>
  );
}

function Fields({ step, number, added, onChange, onSend }: StepRowProps): ReactNode {
  const { t } = useTranslation("plan");
  const detail = useRef<HTMLTextAreaElement>(null);
  return (
    <div className={COLUMNS}>
      <Composer
        autoFocus={added}
        aria-label={t("step.title", { number })}
        placeholder={t("step.titlePlaceholder")}
        className={cx(QUIET, "font-medium")}
        value={step.title}
        onChange={(title) => onChange({ title: title.replaceAll("\n", " ") })}
        onSend={onSend}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          detail.current?.focus();
        }}
      />
      <Composer
        ref={detail}
        aria-label={t("step.detail", { number })}
        placeholder={t("step.detailPlaceholder")}
        className={cx(QUIET, "col-start-1 not-focus:text-ink-muted")}
        value={step.detail ?? ""}
        onChange={(text) => onChange({ detail: text })}
        onSend={onSend}
      />
      <PathsField step={step} number={number} onChange={onChange} onSend={onSend} />
    </div>
  );
}
