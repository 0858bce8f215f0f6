import { Link } from "@tanstack/react-router";
import { MessagesSquare } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { isQueued } from "../../src/protocol/run/folds/comments.ts";
import { isOffered } from "../../src/protocol/run/notes.ts";
import { commentsOf } from "../../src/protocol/run/state.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CommentStatus } from "./CommentStatus.tsx";
import { Subject } from "./Remark.tsx";

/** Counts and lists what still waits for the agent, a continuation or a person. */
export function OpenComments(): ReactNode {
  const { t } = useTranslation("comments");
  const { state } = useRun();
  const [isShown, setShown] = useState(false);
  const open = useMemo(
    () => commentsOf(state).filter((comment) => isQueued(comment) || isOffered(comment)),
    [state.comments],
  );
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        aria-label={t("followUp.open", { count: open.length })}
        onClick={() => setShown(true)}
      >
        <MessagesSquare />
        <span className="tabular-nums">{open.length}</span>
      </Button>
      <Dialog
        open={isShown}
        onOpenChange={setShown}
        title={t("open.title")}
        description={open.length === 0 ? t("open.none") : undefined}
      >
        <ul className="-mx-2">
          {open.map((comment) => (
            <li key={comment.id}>
              <Entry runId={state.id} comment={comment} onChoose={() => setShown(false)} />
            </li>
          ))}
        </ul>
      </Dialog>
    </>
  );
}

function Entry({
  runId,
  comment,
  onChoose,
}: {
  runId: string;
  comment: Comment;
  onChoose(): void;
}): ReactNode {
  return (
    <Link
      to="/runs/$runId/changes"
      params={{ runId }}
      search={{ comment: comment.id }}
      className="block space-y-0.5 rounded-md p-2 -outline-offset-2 hover:bg-hover"
      onClick={onChoose}
    >
      <span className="flex items-start gap-2">
        <span className="wrap-anywhere flex-1 text-ink-muted text-xs leading-5">
          <Subject comment={comment} /> · {comment.by.name}
        </span>
        <CommentStatus comment={comment} />
      </span>
      <span className="wrap-anywhere line-clamp-2">{comment.body}</span>
    </Link>
  );
}
