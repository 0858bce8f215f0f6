import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { isNote } from "../../src/protocol/notes.ts";
import type { Comment } from "../../src/protocol/run.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { Badge, type Tone } from "../ui/Badge.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { formatDateTime, formatRelative } from "../ui/format.ts";
import { useNow } from "../ui/useNow.ts";
import { Remark } from "./Remark.tsx";
import type { Quote } from "./rows.ts";

const TONES: Record<Comment["status"], Tone> = {
  queued: "neutral",
  delivered: "green",
  undelivered: "amber",
  follow_up: "accent",
  resolved: "neutral",
};

interface CommentCardProps {
  runId: string;
  comment: Comment;
  quote?: Quote;
  isLinked: boolean;
}

export function CommentCard({ runId, comment, quote, isLinked }: CommentCardProps): ReactNode {
  const { t } = useTranslation("changes");
  const now = useNow(60_000);
  const discard = useCommand((id: string, options) => api.delete(`/runs/${runId}/comments/${id}`, options));
  return (
    <Remark quote={quote} lineText={comment.lineText} isLinked={isLinked}>
      <article className="space-y-1 px-3 pt-1.5 pb-2.5">
        <header className="flex min-h-7 items-center gap-2">
          <span className="truncate font-medium">{comment.by.name}</span>
          <time
            dateTime={comment.at}
            title={formatDateTime(comment.at)}
            className="flex-1 truncate text-ink-muted text-xs"
          >
            {formatRelative(comment.at, now)}
          </time>
          <Badge role="status" tone={TONES[comment.status]}>
            {t(`comment.status.${comment.status}`)}
          </Badge>
          {isNote(comment) && (
            <Button
              variant="ghost"
              size="sm"
              className="-mr-1.5"
              loading={discard.isPending}
              onClick={() => discard.mutate(comment.id)}
            >
              {t("comment.discard")}
            </Button>
          )}
        </header>
        <p className="wrap-anywhere whitespace-pre-wrap">{comment.body}</p>
        {comment.status === "undelivered" && (
          <p className="text-ink-muted text-xs">{t("comment.undeliveredHint")}</p>
        )}
        {comment.continuedIn && (
          <Link
            to="/runs/$runId"
            params={{ runId: comment.continuedIn }}
            className="text-accent text-xs underline underline-offset-2"
          >
            {t("comment.continuedIn", { run: comment.continuedIn.slice(0, 8) })}
          </Link>
        )}
        <ErrorNote error={discard.error} />
      </article>
    </Remark>
  );
}
