import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run.ts";
import { Badge, type Tone } from "../ui/Badge.tsx";
import { useRun } from "./RunContext.tsx";

type Delivery = Comment["status"] | "discarded";

const TONES: Record<Delivery, Tone> = {
  queued: "neutral",
  delivered: "green",
  undelivered: "amber",
  follow_up: "accent",
  resolved: "neutral",
  discarded: "neutral",
};

export function SteeringStatus({ seq }: { seq: number }): ReactNode {
  const { inbox, finish } = useRun().state;
  if (!inbox.some((item) => item.seq === seq)) return <DeliveryBadge status="delivered" />;
  return <DeliveryBadge status={finish ? "undelivered" : "queued"} />;
}

export function CommentStatus({ id }: { id: string }): ReactNode {
  const comment = useRun().state.comments.find((each) => each.id === id);
  return <DeliveryBadge status={comment?.status ?? "discarded"} />;
}

function DeliveryBadge({ status }: { status: Delivery }): ReactNode {
  const { t } = useTranslation("runs");
  return <Badge tone={TONES[status]}>{t(`feed.delivery.${status}`)}</Badge>;
}
