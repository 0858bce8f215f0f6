import { useNavigate } from "@tanstack/react-router";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { flushSync } from "react-dom";
import { openHeldWrite } from "../../src/protocol/run/state.ts";
import { AwaitedPlan } from "../plan/PlanChecklist.tsx";
import { useReadOnly } from "../ui/read-only.tsx";
import { Loading } from "../ui/Spinner.tsx";
import { QuestionCard } from "./QuestionCard.tsx";
import { useRun } from "./RunContext.tsx";

const PlanEditor = lazy(() => import("../plan/PlanEditor.tsx"));
const HeldWriteCard = lazy(() => import("./HeldWriteCard.tsx"));

/** The card for whatever the run waits on: its plan, a question or a held write. */
export function Decision(): ReactNode {
  const { run, state, events } = useRun();
  const { wait, plan } = state;
  const isReadOnly = useReadOnly();
  const proposal = wait?.for === "plan" && events.findLast((event) => event.type === "plan_proposed");
  const held = openHeldWrite(state);
  return (
    <div key={wait?.since} data-decision tabIndex={-1} className="rounded-lg outline-offset-0">
      {run.question && <QuestionCard key={run.question.id} question={run.question} />}
      <Suspense fallback={<Loading />}>
        {plan &&
          proposal &&
          (isReadOnly ? <AwaitedPlan plan={plan} /> : <PlanEditor plan={plan} proposal={proposal} />)}
        {held && <HeldWriteCard key={held.write.id} held={held} />}
      </Suspense>
    </div>
  );
}

interface DecisionControl {
  isShown: boolean;
  /** Also gives it the focus. Where there is no card, its banner gets that. */
  show(): Promise<void>;
  hide(): void;
}

/** A wait that begins while someone is reading the diff shows only its banner, until that is pressed. */
export function useDecision({
  isBeside,
  onChanges,
}: {
  isBeside: boolean;
  onChanges: boolean;
}): DecisionControl {
  const { state } = useRun();
  const wait = state.wait?.for === "pause" ? undefined : state.wait;
  const navigate = useNavigate({ from: "/runs/$runId" });
  const [dock, setDock] = useState<{ since?: string; isOpen?: boolean }>({});
  if (dock.since !== wait?.since) {
    const isReading = onChanges || document.activeElement?.closest("[data-view=changes]");
    setDock({ since: wait?.since, isOpen: !isReading || state.writes.length === 0 });
  }
  return {
    isShown: wait !== undefined && (isBeside ? dock.isOpen === true : !onChanges),
    async show() {
      if (!wait) return document.querySelector<HTMLElement>("[data-banner]")?.focus();
      if (!isBeside && onChanges) await navigate({ to: "/runs/$runId" });
      flushSync(() => setDock({ ...dock, isOpen: true }));
      const card = document.querySelector<HTMLElement>("[data-decision]");
      ((wait.for === "question" && card?.querySelector("textarea")) || card)?.focus();
    },
    hide: () => setDock({ ...dock, isOpen: false }),
  };
}
