import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { derived } from "../../src/protocol/derived.ts";
import type { RunEvent } from "../../src/protocol/run/events.ts";
import type { PlanStep } from "../../src/protocol/run/plan.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Badge } from "../ui/Badge.tsx";
import { stepsAfter } from "./revision.ts";

/** The step that a write belongs to, in the plan as it read at the time. */
export function StepBadge({ write }: { write: Write }): ReactNode {
  const { t } = useTranslation("plan");
  const { events, isWhole } = useRun();
  if (write.step === undefined || !isWhole) return null;
  const label = t("step.named", {
    number: write.step,
    title: planStepOf(events, write)?.title ?? "",
  });
  return (
    <Badge title={label} className="min-w-0 max-w-56 shrink! font-normal">
      <span className="truncate">{label}</span>
    </Badge>
  );
}

export function planStepOf(events: readonly RunEvent[], { id, step = 0 }: Write): PlanStep | undefined {
  return plansByWrite(events).get(id)?.[step - 1];
}

// Every write on the page asks about the same log.
const plansByWrite = derived((events: readonly RunEvent[]): Map<string, readonly PlanStep[]> => {
  const plans = new Map<string, readonly PlanStep[]>();
  let steps: readonly PlanStep[] = [];
  for (const event of events) {
    steps = stepsAfter(steps, event);
    if (event.type === "wrote") plans.set(event.id, steps);
  }
  return plans;
});
