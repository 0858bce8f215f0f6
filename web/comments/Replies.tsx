import { Sparkle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Comment, Reply } from "../../src/protocol/run/comments.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { formatDateTime, formatRelative } from "../ui/format.ts";
import { Markdown } from "../ui/Markdown.tsx";
import { useOptionalDraft } from "../ui/useDraft.ts";
import { useNow } from "../ui/useNow.ts";
import { StandingBadge } from "./CommentStatus.tsx";
import { EditLink } from "./EditLink.tsx";

export function When({ at }: { at: string }): ReactNode {
  const now = useNow(60_000);
  return (
    <time dateTime={at} title={formatDateTime(at)} className="flex-1 truncate text-ink-muted text-xs">
      {formatRelative(at, now)}
    </time>
  );
}

/** What people and the agent have said below a comment. */
export function Replies({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const { replies = [], evidence, continuedIn } = comment;
  if (replies.length === 0) return null;
  const isOnItsWay = ({ status }: Reply): boolean => status !== "delivered" && !continuedIn;
  return (
    <ol aria-label={t("reply.list")} className="space-y-2 border-l-2 pl-3">
      {[...replies.entries()].map(([index, reply]) => (
        <li key={index} className="space-y-0.5">
          <p className="flex min-h-5 items-center gap-x-2">
            <span className="flex min-w-0 items-center gap-1.5 font-medium text-xs">
              {!reply.by && <Sparkle className="size-3" />}
              <span className="truncate">{reply.by?.name ?? t("evidence.reply")}</span>
            </span>
            <When at={reply.at} />
            {isOnItsWay(reply) && <StandingBadge standing={reply.status} />}
          </p>
          {reply.by ? (
            <p className="wrap-anywhere whitespace-pre-wrap">{reply.body}</p>
          ) : (
            <Markdown>{reply.body}</Markdown>
          )}
          {reply.writeId && reply.writeId !== evidence?.writeId && <EditLink writeId={reply.writeId} />}
        </li>
      ))}
    </ol>
  );
}

/** The reply that is being written, if its box is open. It outlives the card, which scrolling takes off the page. */
export function useReplyDraft({ id }: Comment): [string | undefined, (text?: string) => void] {
  return useOptionalDraft(`reply:${id}`);
}

interface ReplyBoxProps {
  comment: Comment;
  body: string;
  onChange(body: string): void;
  onClose(): void;
}

export function ReplyBox({ comment, body, onChange, onClose }: ReplyBoxProps): ReactNode {
  const { t } = useTranslation("comments");
  const { id: runId, finish } = useRun().state;
  const command = useCommand(
    (text: string, options) =>
      api.post(`/runs/${runId}/comments/${comment.id}/replies`, { body: text }, options),
    { onSuccess: onClose },
  );
  const hasWords = body.trim() !== "";
  const send = (): unknown => hasWords && !command.isPending && command.mutate(body);
  return (
    <form
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      <Composer
        rows={2}
        aria-label={t("reply.label")}
        placeholder={t(finish ? "comment.endedPlaceholder" : "comment.livePlaceholder")}
        value={body}
        readOnly={command.isPending}
        onChange={onChange}
        onSend={send}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || hasWords) return;
          event.preventDefault();
          onClose();
        }}
      />
      <ErrorNote error={command.error} />
      <div className="flex justify-end gap-2">
        <Button variant="ghost" size="sm" onClick={onClose}>
          {t("comment.cancel")}
        </Button>
        <Button type="submit" variant="primary" size="sm" disabled={!hasWords} loading={command.isPending}>
          {t(finish ? "comment.keep" : "comment.send")}
        </Button>
      </div>
    </form>
  );
}
