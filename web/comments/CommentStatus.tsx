import { ArrowRight, Check, Reply } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { isApplied } from "../../src/protocol/run/folds/comments.ts";
import { isOpen } from "../../src/protocol/run/state.ts";
import { Badge, type Tone } from "../ui/Badge.tsx";

type Standing = Comment["status"] | "applied" | "onlyAnswered" | "notSent" | "continued" | "rewound";

/** Green is kept for evidence: a comment that was only delivered is still open. */
const LOOKS: Record<Standing, { tone: Tone; icon?: ReactNode }> = {
  queued: { tone: "neutral" },
  delivered: { tone: "accent" },
  undelivered: { tone: "amber" },
  follow_up: { tone: "accent" },
  addressed: { tone: "green", icon: <Check /> },
  applied: { tone: "green", icon: <Check /> },
  answered: { tone: "accent", icon: <Reply /> },
  resolved: { tone: "neutral", icon: <Check /> },
  onlyAnswered: { tone: "amber", icon: <Reply /> },
  notSent: { tone: "accent" },
  continued: { tone: "accent", icon: <ArrowRight /> },
  rewound: { tone: "neutral" },
};

export function CommentStatus({ comment }: { comment: Comment }): ReactNode {
  return <StandingBadge standing={standingOf(comment)} edit={comment.evidence?.edit} />;
}

export function StandingBadge({ standing, edit }: { standing: Standing; edit?: number }): ReactNode {
  const { t } = useTranslation("comments");
  const { tone, icon } = LOOKS[standing];
  return (
    <Badge role="status" tone={tone}>
      {icon}
      {t(`comment.status.${standing}`, { edit })}
    </Badge>
  );
}

function standingOf(comment: Comment): Standing {
  const { status, rewound, continuedIn, deliveredAt } = comment;
  if (rewound) return "rewound";
  if (continuedIn) return "continued";
  if (status === "addressed" && isApplied(comment)) return "applied";
  if (status === "answered" && isOpen(comment)) return "onlyAnswered";
  return status === "delivered" && deliveredAt === 0 ? "notSent" : status;
}
