import { ShieldCheck, ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { StepInput } from "../../src/protocol/api/commands.ts";
import type { Plan } from "../../src/protocol/run/plan.ts";
import { stepsOnOffer, withdrawnAfter } from "../../src/protocol/run/plan-edits.ts";
import { visible } from "../changes/visible.ts";
import { useRun } from "../runs/RunContext.tsx";
import { cx } from "../ui/cx.ts";
import { useReadOnly } from "../ui/read-only.tsx";
import { Paths } from "./Paths.tsx";
import { inEffect } from "./shared-paths.ts";

interface PermitNoteProps {
  plan: Plan;
  /** The steps and the ticks as a reviewer has edited them. */
  edited?: { steps: readonly StepInput[]; askBefore: readonly string[] };
}

/** Which writes the plan holds, or will once it is approved. */
export function PermitNote({ plan, edited }: PermitNoteProps): ReactNode {
  const { t } = useTranslation("plan");
  const { finish, created } = useRun().state;
  const isReadOnly = useReadOnly();
  if (finish) return null;
  const isApproved = plan.review === "approved";
  const { steps, askBefore = [] } = edited ?? (isApproved ? plan : { ...plan, steps: stepsOnOffer(plan) });
  const withdrawn = inEffect(isApproved ? (plan.withdrawn ?? []) : withdrawnAfter(plan, steps));
  const hasPaths = steps.some(({ paths }) => paths?.length);
  const idle = plan.review === "off" ? "unreviewed" : !created.profile.enforcePlanPaths && "unenforced";

  if (idle || (!hasPaths && withdrawn.length + askBefore.length === 0)) {
    return (
      <p className={cx("flex gap-1.5 text-xs", edited && !idle ? "text-amber" : "text-ink-muted")}>
        <ShieldOff className="mt-px size-3.5 shrink-0" />
        {t(`permit.${idle || "noPaths"}`)}
      </p>
    );
  }
  return (
    <div className="flex gap-1.5 text-ink-muted text-xs">
      <ShieldCheck className="mt-px size-3.5 shrink-0" />
      <div className="min-w-0 space-y-0.5">
        <p>{t(`permit.${!hasPaths ? "onlyThese" : isReadOnly ? "bindingForOthers" : "binding"}`)}</p>
        {withdrawn.length > 0 && (
          <p>
            {t("permit.withdrawn")}{" "}
            {withdrawn.map(({ path, except }) => (
              <span key={path}>
                <Paths paths={[path]} />
                {except.length > 0 && `(${t("permit.except", { paths: except.map(visible) })}) `}
              </span>
            ))}
          </p>
        )}
        {askBefore.length > 0 && (
          <p>
            {t("permit.asksBefore")} <Paths paths={askBefore} />
          </p>
        )}
      </div>
    </div>
  );
}
