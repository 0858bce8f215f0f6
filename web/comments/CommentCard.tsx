import { Link } from "@tanstack/react-router";
import { Sparkle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { isNote } from "../../src/protocol/run/notes.ts";
import { isOpen } from "../../src/protocol/run/state.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Badge } from "../ui/Badge.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { formatDateTime, formatRelative } from "../ui/format.ts";
import { Markdown } from "../ui/Markdown.tsx";
import { useReadOnly } from "../ui/read-only.tsx";
import { useNow } from "../ui/useNow.ts";
import { BeforeAndAfter } from "./BeforeAndAfter.tsx";
import { CommentStatus } from "./CommentStatus.tsx";
import { EditLink } from "./EditLink.tsx";
import type { en } from "./strings.ts";

export function CommentCard({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const now = useNow(60_000);
  const { evidence, reply } = comment;
  return (
    <article className="space-y-1.5 px-3 pt-1.5 pb-2">
      <header className="flex min-h-7 flex-wrap items-center gap-x-2">
        <span className="truncate font-medium">{comment.by.name}</span>
        <time
          dateTime={comment.at}
          title={formatDateTime(comment.at)}
          className="flex-1 truncate text-ink-muted text-xs"
        >
          {formatRelative(comment.at, now)}
        </time>
        {comment.kind === "question" && <Badge>{t("comment.question")}</Badge>}
        <CommentStatus comment={comment} />
      </header>
      <p className="wrap-anywhere whitespace-pre-wrap">{comment.body}</p>
      {reply && (
        <div className="space-y-1 border-l-2 pl-3">
          <p className="flex items-center gap-1.5 font-medium text-ink-muted text-xs">
            <Sparkle className="size-3" />
            {t("evidence.reply")}
          </p>
          <Markdown>{reply.text}</Markdown>
          {reply.writeId && reply.writeId !== evidence?.writeId && <EditLink writeId={reply.writeId} />}
        </div>
      )}
      {evidence && <BeforeAndAfter evidence={evidence} />}
      <Footer comment={comment} />
    </article>
  );
}

type Action = "resolve" | "reopen" | "discard";

function actionsOf(comment: Comment, hasFinished: boolean): Action[] {
  const { status, rewound, continuedIn, deliveredAt } = comment;
  if (rewound || continuedIn) return [];
  if (isNote(comment)) return ["discard"];
  if (status === "resolved") return ["reopen"];
  const isInHand = status === "queued" || (status === "delivered" && deliveredAt !== 0 && !hasFinished);
  return isInHand ? ["resolve"] : ["reopen", "resolve"];
}

/** Why it is not closed, where its status does not say. */
function hintOf(comment: Comment, hasFinished: boolean): keyof typeof en.comment.hint | undefined {
  const { status, continuedIn, deliveredAt, kind, place } = comment;
  if (continuedIn) return undefined;
  if (status === "undelivered") return "undelivered";
  if (status === "answered" && isOpen(comment)) return "onlyAnswered";
  if (status !== "delivered") return undefined;
  if (deliveredAt === 0) return "notSent";
  if (hasFinished) return "ignored";
  return kind === "question" || !place ? "awaitsReply" : "awaitsChange";
}

function Footer({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const { id: runId, finish } = useRun().state;
  const { evidence, resolvedBy, rewound, onForge, takenFrom, continuedIn } = comment;
  const path = `/runs/${runId}/comments/${comment.id}`;
  const act = useCommand((action: Action, options) =>
    action === "discard" ? api.delete(path, options) : api.post(`${path}/${action}`, {}, options),
  );
  const actions = useReadOnly() ? [] : actionsOf(comment, finish !== undefined);
  const hint = hintOf(comment, finish !== undefined);
  return (
    <>
      <footer className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1">
        <div className="flex flex-1 basis-40 flex-wrap items-center gap-x-3 text-ink-muted text-xs">
          {evidence && <EditLink writeId={evidence.writeId} />}
          {resolvedBy && !rewound && <p>{t("comment.resolvedBy", { name: resolvedBy.name })}</p>}
          {hint && <p>{t(`comment.hint.${hint}`)}</p>}
          {onForge && <p>{t("comment.onForge")}</p>}
          {takenFrom && <InRun runId={takenFrom} commentId={comment.id} relation="takenFrom" />}
          {continuedIn && <InRun runId={continuedIn} commentId={comment.id} relation="continuedIn" />}
        </div>
        {actions.map((action) => (
          <Button
            // The last button stays as Resolve turns into Reopen, and so does the focus.
            key={action === actions.at(-1) ? "last" : action}
            size="sm"
            variant={action === "resolve" && actions.length > 1 ? "secondary" : "ghost"}
            title={action === "reopen" ? t(finish ? "comment.reopenEnded" : "comment.reopenLive") : undefined}
            loading={act.isPending && act.variables === action}
            onClick={() => act.mutate(action)}
          >
            {t(`comment.${action}`)}
          </Button>
        ))}
      </footer>
      <ErrorNote error={act.error} />
    </>
  );
}

interface InRunProps {
  runId: string;
  commentId: string;
  relation: "takenFrom" | "continuedIn";
}

/** Leads to the same comment in another run of the thread. */
function InRun({ runId, commentId, relation }: InRunProps): ReactNode {
  const { t } = useTranslation("comments");
  return (
    <Link
      to="/runs/$runId/changes"
      params={{ runId }}
      search={{ comment: commentId }}
      className="pointer-coarse:py-3.5 text-accent underline underline-offset-2"
    >
      {t(`comment.${relation}`, { run: runId.slice(0, 8) })}
    </Link>
  );
}
