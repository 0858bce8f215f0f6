import { ChevronDown, Circle, CircleCheck, CircleDot, CircleSlash } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Plan, StepStatus } from "../../src/protocol/run/plan.ts";
import { finishedSteps, stepsOnOffer } from "../../src/protocol/run/plan-edits.ts";
import { cx } from "../ui/cx.ts";
import { Paths } from "./Paths.tsx";
import { PermitNote } from "./PermitNote.tsx";

const LOOKS: Record<StepStatus, { icon: ReactNode; bar: string }> = {
  pending: { icon: <Circle className="text-line-strong" />, bar: "bg-line" },
  in_progress: { icon: <CircleDot className="text-accent" />, bar: "bg-accent/40" },
  done: { icon: <CircleCheck className="text-added" />, bar: "bg-accent" },
  skipped: { icon: <CircleSlash className="text-ink-muted" />, bar: "bg-line-strong" },
};

/** The plan in one line: how far it has got, and the step in hand. The checklist opens over the page. */
export function PlanLine({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation("plan");
  const current = plan.steps.find(({ status }) => status === "in_progress");
  const { review } = plan;
  const isUnsettled = review === "pending" || review === "changes_requested";
  return (
    <Popover.Root>
      <Popover.Trigger className="flex h-full min-w-0 items-center gap-2 rounded-md px-2 -outline-offset-2 hover:bg-hover">
        <span className="font-medium">{t("title")}</span>{" "}
        <span className="text-ink-muted tabular-nums">
          {finishedSteps(plan)}/{plan.steps.length}
        </span>{" "}
        <span aria-hidden className="flex w-12 shrink-0 gap-0.5 max-sm:hidden">
          {[...plan.steps.entries()].map(([place, { status }]) => (
            <span key={place} className={cx("h-1 flex-1 rounded-full", LOOKS[status].bar)} />
          ))}
        </span>
        <span className="truncate text-ink-muted">
          {isUnsettled ? t(`review.${review}`) : (current?.title ?? plan.summary)}
        </span>
        <ChevronDown className="size-4 shrink-0 text-ink-muted" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t("title")}
          align="start"
          sideOffset={4}
          collisionPadding={16}
          tabIndex={0}
          className="z-50 max-h-(--radix-popover-content-available-height) w-[min(44rem,100vw-2rem)] overflow-y-auto rounded-lg border bg-surface-raised shadow-lg"
        >
          <Checklist plan={plan} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** A plan that waits for review, for someone who cannot give it. */
export function AwaitedPlan({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation("plan");
  return (
    <section aria-label={t("title")} className="rounded-lg border bg-surface-raised">
      <Checklist plan={plan} />
    </section>
  );
}

function Checklist({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation("plan");
  const kept = plan.review === "approved" ? plan.steps : stepsOnOffer(plan);
  return (
    <div className="divide-y *:px-3 *:py-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h2 className="wrap-anywhere font-medium">{plan.summary}</h2>
        {plan.approvedBy && (
          <p className="wrap-anywhere text-ink-muted text-xs">
            {t("approvedBy", { name: plan.approvedBy.name })}
          </p>
        )}
      </div>
      <ol>
        {[...plan.steps.entries()].map(([place, step]) => (
          <Step key={place} step={step} isRemoved={!kept.includes(step)} />
        ))}
      </ol>
      <PermitNote plan={plan} />
    </div>
  );
}

function Step({ step, isRemoved }: { step: Plan["steps"][number]; isRemoved: boolean }): ReactNode {
  const { title, detail, paths, note, status } = step;
  const { t } = useTranslation("plan");
  return (
    <li aria-current={status === "in_progress" ? "step" : undefined} className="flex gap-2 py-0.5">
      <span className="flex h-5 shrink-0 items-center [&_svg]:size-4">{LOOKS[status].icon}</span>
      <p className="wrap-anywhere min-w-0 flex-1">
        <span className={cx((isRemoved || status === "skipped") && "text-ink-muted line-through")}>
          {title}
        </span>
        {detail && <span className="text-ink-muted"> — {detail}</span>} <Paths paths={paths} />
        {isRemoved && <em className="ml-2 text-ink-muted">{t("step.proposedAgain")}</em>}
        {note && <em className="ml-2 text-ink-muted">{note}</em>}
      </p>
      <span className="w-18 shrink-0 text-right text-ink-muted text-xs leading-5">
        <span className={cx(status === "pending" && "sr-only", status === "in_progress" && "text-accent")}>
          {t(`status.${status}`)}
        </span>
      </span>
    </li>
  );
}
