import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "./cx.ts";

const TONES = {
  neutral: "bg-hover text-ink-muted",
  accent: "bg-accent-soft text-accent",
  amber: "bg-amber-soft text-amber",
  green: "bg-added-soft text-added",
  red: "bg-removed-soft text-removed",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  className,
  ...props
}: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={cx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs [&_svg]:size-3",
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}

/** Marks whatever comes from the sample's fixed program, so that nobody takes it for a model. */
export function ScriptedBadge(): ReactNode {
  const { t } = useTranslation();
  return <Badge title={t("scriptedHint")}>{t("scripted")}</Badge>;
}
