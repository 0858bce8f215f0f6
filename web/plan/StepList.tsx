import {
  type Announcements,
  closestCenter,
  DndContext,
  type Modifier,
  PointerSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { SortableContext, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Fault } from "../messages/server-words.ts";
import { changeStep, type Draft, isFull, keptSteps, moveStep, nudgeStep } from "./draft.ts";
import type { Revision } from "./revision.ts";
import { StepRow } from "./StepRow.tsx";

const DRAG = { activationConstraint: { distance: 4 } };
const UPRIGHT: Modifier[] = [({ transform }) => ({ ...transform, x: 0 })];

/** The library's own announcements are in English only. The list announces each move itself. */
const silent = (): undefined => undefined;
const SILENT: Announcements = {
  onDragStart: silent,
  onDragOver: silent,
  onDragEnd: silent,
  onDragCancel: silent,
};

interface StepListProps {
  draft: Draft;
  /** The step that was just added, which takes the focus. */
  addedKey?: number;
  revision?: Revision;
  faults: ReadonlyMap<number | undefined, Fault[]>;
  onChange(draft: Draft): void;
  onSend(): void;
}

export function StepList({ draft, addedKey, revision, faults, onChange, onSend }: StepListProps): ReactNode {
  const { t } = useTranslation("plan");
  const sensors = useSensors(useSensor(PointerSensor, DRAG));
  const [announcement, setAnnouncement] = useState("");
  const kept = keptSteps(draft);

  function reorder(key: number, next: Draft): void {
    const place = keptSteps(next).findIndex((step) => step.key === key) + 1;
    setAnnouncement(t("step.moved", { place, total: kept.length }));
    onChange(next);
  }

  return (
    <DndContext
      sensors={sensors}
      modifiers={UPRIGHT}
      collisionDetection={closestCenter}
      accessibility={{ announcements: SILENT, screenReaderInstructions: { draggable: t("step.moveHint") } }}
      onDragEnd={({ active, over }) => {
        const key = Number(active.id);
        if (over) reorder(key, moveStep(draft, key, Number(over.id)));
      }}
    >
      <SortableContext items={draft.map(({ key }) => key)} strategy={verticalListSortingStrategy}>
        <ol className="divide-y px-1.5">
          {draft.map((step) => (
            <StepRow
              key={step.key}
              step={step}
              number={kept.indexOf(step) + 1}
              isLast={step === kept.at(-1)}
              added={step.key === addedKey}
              marks={revision?.marks.get(step.id ?? "")}
              faults={faults.get(step.key)}
              canToggle={step.removed ? !isFull(draft) : kept.length > 1}
              onChange={(change) => onChange(changeStep(draft, step.key, change))}
              onNudge={(direction) => reorder(step.key, nudgeStep(draft, step.key, direction))}
              onSend={onSend}
            />
          ))}
        </ol>
      </SortableContext>
      <p aria-live="polite" className="sr-only">
        {announcement}
      </p>
    </DndContext>
  );
}
