import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Badge } from "../ui/Badge.tsx";
import { useRun } from "./RunContext.tsx";

const TONES = { queued: "neutral", delivered: "accent", undelivered: "amber" } as const;

export function SteeringStatus({ seq }: { seq: number }): ReactNode {
  const { t } = useTranslation("comments");
  const { inbox, finish } = useRun().state;
  const unheard = finish ? "undelivered" : "queued";
  const status = inbox.some((item) => item.seq === seq) ? unheard : "delivered";
  return <Badge tone={TONES[status]}>{t(`comment.status.${status}`)}</Badge>;
}
