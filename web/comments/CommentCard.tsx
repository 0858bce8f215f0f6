import { Link } from "@tanstack/react-router";
import { type ReactNode, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { isApplied, isSuggestionDue } from "../../src/protocol/run/folds/comments.ts";
import { isKept, isNote } from "../../src/protocol/run/notes.ts";
import { isOpen } from "../../src/protocol/run/state.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { serverWords } from "../messages/server-words.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Badge } from "../ui/Badge.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Editing } from "../ui/read-only.tsx";
import { BeforeAndAfter } from "./BeforeAndAfter.tsx";
import { CommentStatus } from "./CommentStatus.tsx";
import { EditLink } from "./EditLink.tsx";
import { MakeItARule, RememberThis } from "./Lasting.tsx";
import { Replies, ReplyBox, useReplyDraft, When } from "./Replies.tsx";
import type { en } from "./strings.ts";

export function CommentCard({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const { evidence, rewound, continuedIn } = comment;
  const card = useRef<HTMLElement>(null);
  const replyButton = useRef<HTMLButtonElement>(null);
  const [reply, setReply] = useReplyDraft(comment);
  function openReply(): void {
    // A phone opens its keyboard only for a box that is focused during the tap.
    flushSync(() => setReply(""));
    card.current?.querySelector("textarea")?.focus({ preventScroll: true });
    card.current?.querySelector("form")?.scrollIntoView({ block: "nearest" });
  }
  function closeReply(): void {
    const hadFocus = card.current?.contains(document.activeElement);
    flushSync(() => setReply());
    if (hadFocus) replyButton.current?.focus({ preventScroll: true });
  }
  return (
    <article ref={card} className="space-y-1.5 px-3 pt-1.5 pb-2">
      <header className="flex min-h-7 flex-wrap items-center gap-x-2">
        <span className="truncate font-medium">{comment.by.name}</span>
        <When at={comment.at} />
        {comment.kind === "question" && <Badge>{t("comment.question")}</Badge>}
        {comment.suggestion !== undefined && <Badge>{t("suggestion.badge")}</Badge>}
        <CommentStatus comment={comment} />
      </header>
      <p className="wrap-anywhere whitespace-pre-wrap">{comment.body}</p>
      {!isApplied(comment) && <Suggestion comment={comment} />}
      {evidence && <BeforeAndAfter evidence={evidence} />}
      <Replies comment={comment} />
      <Facts comment={comment} />
      <Editing>
        {reply === undefined || rewound ? (
          <Actions comment={comment}>
            {!rewound && !continuedIn && (
              <Button ref={replyButton} size="sm" variant="ghost" onClick={openReply}>
                {t("reply.open")}
              </Button>
            )}
          </Actions>
        ) : (
          <ReplyBox comment={comment} body={reply} onChange={setReply} onClose={closeReply} />
        )}
      </Editing>
    </article>
  );
}

function Suggestion({ comment: { suggestion, lineText, tried } }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const lines = useMemo(
    () => ({
      before: lineText.split("\n"),
      after: suggestion ? suggestion.replace(/\r?\n$/, "").split(/\r?\n/) : [],
    }),
    [lineText, suggestion],
  );
  if (suggestion === undefined) return null;
  return (
    <>
      <BeforeAndAfter evidence={lines} isSuggested />
      {tried?.obstacle && (
        <p className="text-amber text-xs">
          {t("suggestion.failed")} {serverWords(tried.obstacle.text, tried.obstacle)}
        </p>
      )}
    </>
  );
}

type Action = "resolve" | "reopen" | "discard" | "discardReplies";

function actionsOf(comment: Comment, hasFinished: boolean): Action[] {
  const { status, rewound, continuedIn, deliveredAt } = comment;
  if (rewound || continuedIn) return [];
  if (isKept(comment)) return ["discard"];
  if (isNote(comment)) return ["discardReplies"];
  if (status === "resolved") return ["reopen"];
  const isInHand = status === "queued" || (status === "delivered" && deliveredAt !== 0 && !hasFinished);
  return isInHand ? ["resolve"] : ["reopen", "resolve"];
}

/** Why it is not closed, where its status does not say. */
function hintOf(comment: Comment, hasFinished: boolean): keyof typeof en.comment.hint | undefined {
  const { status, continuedIn, deliveredAt, kind, place } = comment;
  if (continuedIn) return undefined;
  if (isSuggestionDue(comment)) return "awaitsStep";
  if (status === "undelivered") return "undelivered";
  if (status === "answered" && isOpen(comment)) return "onlyAnswered";
  if (status !== "delivered") return undefined;
  if (deliveredAt === 0) return "notSent";
  if (hasFinished) return "ignored";
  return kind === "question" || !place ? "awaitsReply" : "awaitsChange";
}

function Facts({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const { evidence, resolvedBy, rewound, onForge, takenFrom, continuedIn } = comment;
  const hint = hintOf(comment, useRun().state.finish !== undefined);
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-ink-muted text-xs empty:hidden">
      {evidence && <EditLink writeId={evidence.writeId} />}
      {resolvedBy && !rewound && <p>{t("comment.resolvedBy", { name: resolvedBy.name })}</p>}
      {hint && <p>{t(`comment.hint.${hint}`)}</p>}
      {onForge && <p>{t("comment.onForge")}</p>}
      {takenFrom && <InRun runId={takenFrom} commentId={comment.id} relation="takenFrom" />}
      {continuedIn && <InRun runId={continuedIn} commentId={comment.id} relation="continuedIn" />}
    </div>
  );
}

function Actions({ comment, children }: { comment: Comment; children: ReactNode }): ReactNode {
  const { t } = useTranslation("comments");
  const { id: runId, finish } = useRun().state;
  const path = `/runs/${runId}/comments/${comment.id}`;
  const act = useCommand((action: Action, options) =>
    action === "resolve" || action === "reopen"
      ? api.post(`${path}/${action}`, {}, options)
      : api.delete(path, options),
  );
  const actions = actionsOf(comment, finish !== undefined);
  const reopening = t(finish ? "comment.reopenEnded" : "comment.reopenLive");
  return (
    <>
      <footer className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1">
        <div className="mr-auto -ml-2.5 flex flex-wrap">
          {children}
          <RememberThis comment={comment} />
          <MakeItARule comment={comment} />
        </div>
        {actions.map((action) => (
          <Button
            // The last button stays as Resolve turns into Reopen, and so does the focus.
            key={action === actions.at(-1) ? "last" : action}
            size="sm"
            variant={action === "resolve" && actions.length > 1 ? "secondary" : "ghost"}
            title={action === "reopen" ? reopening : undefined}
            loading={act.isPending && act.variables === action}
            onClick={() => act.mutate(action)}
          >
            {action === "reopen" && comment.status === "delivered" ? reopening : t(`comment.${action}`)}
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
