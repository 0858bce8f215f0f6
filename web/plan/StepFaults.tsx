import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { type Fault, serverWords } from "../messages/server-words.ts";
import { FieldError } from "../ui/Field.tsx";
import { type Draft, keptSteps, stepsOf } from "./draft.ts";

/** The faults of a refused approval, by the key of the step that each is about. */
export function faultsByStep(sent: Draft, faults: Fault[]): Map<number | undefined, Fault[]> {
  const keys = keptSteps(sent)
    .filter((step) => stepsOf([step]).length > 0)
    .map(({ key }) => key);
  const inSteps = faults.filter(({ path }) => path[0] === "steps" && path.length > 2);
  return Map.groupBy(inSteps, ({ path }) => keys[Number(path[1])]);
}

export function StepFaults({ faults = [], number }: { faults?: Fault[]; number: number }): ReactNode {
  const { t } = useTranslation("plan");
  return faults.map(({ path, fault }) => (
    <div key={path.join() + fault.code} className="px-2.75">
      <FieldError
        label={t(`step.${path[2] === "title" || path[2] === "detail" ? path[2] : "paths"}`, { number })}
        error={serverWords(fault.text, fault)}
      />
    </div>
  ));
}
