import { Plus } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { LIMITS } from "../../src/protocol/limits.ts";
import type { EventOf } from "../../src/protocol/run/events.ts";
import type { Plan } from "../../src/protocol/run/plan.ts";
import { comparePlans, stepsOnOffer, withdrawnAfter } from "../../src/protocol/run/plan-edits.ts";
import { faultsOf } from "../messages/server-words.ts";
import { useRun } from "../runs/RunContext.tsx";
import { SendButton } from "../runs/SendButton.tsx";
import { focusedDecision } from "../runs/useFocusKeeper.ts";
import { useJustAppeared } from "../runs/useJustAppeared.ts";
import { useRunCommand } from "../runs/useRunCommand.ts";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { Badge } from "../ui/Badge.tsx";
import { Button } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { AskBefore } from "./AskBefore.tsx";
import { addStep, draftOf, isFull, nextKey, stepsOf } from "./draft.ts";
import { Feedback } from "./Feedback.tsx";
import { PermitNote } from "./PermitNote.tsx";
import { RevisionSummary } from "./RevisionMarks.tsx";
import { revisionOf, stepsAfter } from "./revision.ts";
import { faultsByStep } from "./StepFaults.tsx";
import { StepList } from "./StepList.tsx";
import { sharedPathsOf } from "./shared-paths.ts";
import { useReviewDraft } from "./useReviewDraft.ts";

interface PlanEditorProps {
  plan: Plan;
  proposal: EventOf<"plan_proposed">;
}

/** The plan while it waits for review. */
export default function PlanEditor({ plan, proposal }: PlanEditorProps): ReactNode {
  const { t } = useTranslation("plan");
  const { state, events } = useRun();
  const { revision } = plan;
  const { draft, setDraft, askBefore, setAskBefore, feedback, setFeedback } = useReviewDraft(proposal, plan);
  const [requesting, setRequesting] = useState(feedback !== "");
  const [addedKey, setAddedKey] = useState<number>();
  const [sent, setSent] = useState(draft);
  const requestButton = useRef<HTMLButtonElement>(null);
  const approval = useRunCommand("plan/approve", () => setDraft());
  const revised = useMemo(() => {
    const earlier = events.filter(({ seq }) => seq < proposal.seq).reduce(stepsAfter, []);
    return earlier.length > 0 ? revisionOf(earlier, stepsOnOffer(plan)) : undefined;
  }, [events, proposal, plan]);

  const steps = stepsOf(draft);
  const { edited } = comparePlans(stepsOf(draftOf(plan.steps, plan.removed)), steps);
  const shared = sharedPathsOf(draft, withdrawnAfter(plan, steps));
  const askable = state.created.profile.enforcePlanPaths
    ? [...new Set([...(plan.askBefore ?? []), ...shared.map(({ path }) => path)])]
    : [];
  const ticked = askable.filter((path) => askBefore.includes(path));
  // Whoever has edited a plan has seen it.
  const isTooSoon = useJustAppeared() && !edited;
  const flaw =
    steps.length === 0 ? t("empty") : steps.some(({ title }) => !title) ? t("untitled") : undefined;
  const faults = faultsByStep(sent, faultsOf(approval.error));
  const busy = approval.isPending || approval.isSuccess;

  function approve(): void {
    if (flaw || busy || requesting || isTooSoon) return;
    setSent(draft);
    approval.mutate({ revision, steps: edited ? steps : undefined, askBefore: ticked });
  }

  // Only from within the plan: elsewhere these keys may have been meant for a message that just went.
  useShortcuts({ send: (event) => focusedDecision() !== undefined && !event?.repeat && approve() });

  function back(): void {
    flushSync(() => setRequesting(false));
    requestButton.current?.focus();
  }

  function forget(): void {
    setDraft();
    setFeedback("");
  }

  function add(): void {
    setAddedKey(nextKey(draft));
    setDraft(addStep(draft));
  }

  return (
    <section aria-label={t("title")} className="rounded-lg border bg-surface-raised">
      <header className="flex flex-wrap items-baseline gap-x-2 border-b px-3 py-2">
        <h2 className="font-medium">{t("title")}</h2>
        {revision > 1 && <Badge>{t("revision", { revision })}</Badge>}
        <p className="wrap-anywhere text-ink-muted">{plan.summary}</p>
        {revised && <RevisionSummary revision={revised} />}
      </header>
      <StepList
        draft={draft}
        faults={faults}
        addedKey={addedKey}
        revision={revised}
        onChange={setDraft}
        onSend={approve}
      />
      <div className="flex flex-wrap items-center gap-2 px-2 pb-2">
        <Button size="sm" variant="ghost" disabled={isFull(draft)} onClick={add}>
          <Plus />
          {t("add")}
        </Button>
        {isFull(draft) && (
          <span className="text-ink-muted text-xs">{t("full", { most: LIMITS.planSteps })}</span>
        )}
        {edited && (
          <Button size="sm" variant="ghost" className="ml-auto" onClick={() => setDraft()}>
            {t("reset")}
          </Button>
        )}
      </div>
      {/* With paths to ask about, it would cover the steps on a phone. */}
      <footer
        className={cx(
          "sticky bottom-0 z-20 space-y-2 rounded-b-lg border-t bg-surface-raised px-3 py-2",
          askable.length > 0 && "max-sm:static",
        )}
      >
        {requesting ? (
          <Feedback
            revision={revision}
            edited={edited}
            text={feedback}
            onChange={setFeedback}
            onSent={forget}
            onBack={back}
          />
        ) : (
          <>
            <AskBefore paths={askable} shared={shared} askBefore={askBefore} onChange={setAskBefore} />
            {faults.size === 0 && <ErrorNote error={approval.error} />}
            <div className="flex flex-wrap items-center justify-end gap-2">
              <div role="status" className="flex-1 basis-64">
                {flaw ? (
                  <p className="text-amber text-xs">{flaw}</p>
                ) : (
                  <PermitNote plan={plan} edited={{ steps, askBefore: ticked }} />
                )}
              </div>
              <Button ref={requestButton} onClick={() => setRequesting(true)}>
                {t("requestChanges")}
              </Button>
              <SendButton
                variant="primary"
                disabled={flaw !== undefined}
                aria-disabled={busy || isTooSoon}
                loading={busy}
                onClick={approve}
              >
                {t(edited ? "approveEdited" : "approve")}
              </SendButton>
            </div>
          </>
        )}
      </footer>
    </section>
  );
}
