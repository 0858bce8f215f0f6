import { Check } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { CARD } from "../ui/Page.tsx";

interface StepProps {
  number: number;
  title: string;
  /** Names what a finished step settled on. */
  chosen?: string;
  onChange?(): void;
  isCurrent: boolean;
  /** Shown only in the current step. In another they wait, with what was typed. */
  children: ReactNode;
}

export function Step({ number, title, chosen, onChange, isCurrent, children }: StepProps): ReactNode {
  const { t } = useTranslation("onboarding");
  const heading = useRef<HTMLHeadingElement>(null);
  const wasCurrent = useRef(isCurrent);

  // The button that ended the step before is gone, and the keyboard's place with it.
  useEffect(() => {
    if (isCurrent && !wasCurrent.current && document.activeElement === document.body)
      heading.current?.focus();
    wasCurrent.current = isCurrent;
  }, [isCurrent]);

  return (
    <li aria-current={isCurrent ? "step" : undefined} className={CARD}>
      <div className="flex h-14 items-center gap-3 px-4 sm:px-5">
        <span
          className={cx(
            "grid size-6 shrink-0 place-items-center rounded-full font-semibold text-xs",
            isCurrent && "bg-accent-solid text-white",
            !isCurrent && (chosen ? "bg-added-soft text-added" : "bg-hover text-ink-muted"),
          )}
        >
          {chosen ? <Check className="size-3.5" /> : number}
        </span>
        <h2
          ref={heading}
          tabIndex={-1}
          className={cx(
            "shrink-0 font-semibold text-[15px] outline-none",
            !isCurrent && !chosen && "text-ink-muted",
          )}
        >
          {title}
        </h2>
        {chosen && (
          <>
            <p className="min-w-0 flex-1 truncate text-right text-ink-muted">{chosen}</p>
            <Button size="sm" aria-label={t("changeStep", { step: title })} onClick={onChange}>
              {t("change")}
            </Button>
          </>
        )}
      </div>
      <div hidden={!isCurrent} className="flex flex-col gap-4 border-t p-4 sm:p-5">
        {children}
      </div>
    </li>
  );
}
