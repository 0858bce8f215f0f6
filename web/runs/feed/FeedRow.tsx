import { Link } from "@tanstack/react-router";
import { Braces } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CallRef } from "../../../src/protocol/writes.ts";
import { Counts } from "../../changes/FileLabels.tsx";
import { visible } from "../../changes/visible.ts";
import { PlanRevision } from "../../plan/PlanRevision.tsx";
import { cx } from "../../ui/cx.ts";
import { formatDateTime } from "../../ui/format.ts";
import { Markdown } from "../../ui/Markdown.tsx";
import { CommentStatus, SteeringStatus } from "../Delivery.tsx";
import { RunLink } from "../RunLink.tsx";
import { iconOf } from "./icons.tsx";
import type { FeedItem, Sentence } from "./items.ts";
import { Row } from "./Row.tsx";

const CARD = "mb-1 max-h-80 w-fit max-w-full overflow-y-auto rounded-lg border bg-surface-raised px-3 py-2";
const PATH_LINK = "font-mono text-[0.8125rem] text-accent leading-none hover:underline";

interface FeedRowProps {
  item: FeedItem;
  runId: string;
  onShowPayload(call: CallRef): void;
}

export const FeedRow = memo(
  function FeedRow({ item, runId, onShowPayload }: FeedRowProps): ReactNode {
    const { t, i18n } = useTranslation("runs");
    const call = item.kind === "write" ? item.write.call : item.kind === "line" ? item.call : undefined;
    const aside = (
      <>
        {call && (
          <button
            type="button"
            aria-label={t("feed.payload.show")}
            title={t("feed.payload.show")}
            className="grid size-6 place-items-center rounded hover:bg-hover pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100"
            onClick={() => onShowPayload(call)}
          >
            <Braces className="size-3.5" />
          </button>
        )}
        <time
          dateTime={item.at}
          title={formatDateTime(item.at)}
          className="whitespace-nowrap tabular-nums max-sm:hidden"
        >
          {new Date(item.at).toLocaleTimeString(i18n.language, { timeStyle: "short" })}
        </time>
      </>
    );
    return (
      <Row icon={iconOf(item)} aside={aside}>
        <Content item={item} runId={runId} />
      </Row>
    );
  },
  // Each batch of events builds the items anew, but what an item says never changes.
  (before, after) => before.item.seq === after.item.seq,
);

function Content({ item, runId }: Pick<FeedRowProps, "item" | "runId">): ReactNode {
  switch (item.kind) {
    case "reply":
      return <Markdown>{item.text}</Markdown>;
    case "line":
    case "warning":
      return (
        <>
          <Says says={item.says} className={item.kind === "warning" ? "text-amber" : "text-ink-muted"} />
          {item.detail && (
            <p className="line-clamp-6 whitespace-pre-wrap text-ink-muted text-xs">{item.detail}</p>
          )}
        </>
      );
    case "write": {
      const { write } = item;
      const link = (
        <Link to="/runs/$runId/changes" params={{ runId }} search={{ write: write.id }} className={PATH_LINK}>
          {visible(item.says.subject ?? "")}
        </Link>
      );
      return (
        <>
          <Says says={item.says} subject={link}>
            {!write.blocked && <Counts {...write} />}
          </Says>
          {write.findings.map(({ rule, line, action, message }) => (
            <p
              key={`${rule}:${line}`}
              className={cx("text-xs", action === "block" ? "text-removed" : "text-amber")}
            >
              {rule}: {message}
            </p>
          ))}
        </>
      );
    }
    case "question":
      return (
        <>
          <Says says={item.says} />
          <Markdown className={CARD}>{item.text}</Markdown>
        </>
      );
    case "words":
    case "steering":
      return (
        <>
          <Says says={item.says}>{item.kind === "steering" && <SteeringStatus seq={item.seq} />}</Says>
          <Quote text={item.text} />
        </>
      );
    case "comment": {
      const { id, lineText, body } = item.comment;
      const link = (
        <Link to="/runs/$runId/changes" params={{ runId }} search={{ comment: id }} className={PATH_LINK}>
          {visible(item.says.subject ?? "")}
        </Link>
      );
      return (
        <>
          <Says says={item.says} subject={link}>
            <CommentStatus id={id} />
          </Says>
          <Quote text={body} about={lineText} />
        </>
      );
    }
    case "plan":
      return (
        <>
          <Says says={item.says} />
          <PlanRevision summary={item.summary} steps={item.steps} edits={item.edits} />
        </>
      );
    case "continued":
      return <Says says={item.says} subject={<RunLink runId={item.runId} />} />;
  }
}

/** Holds the subject's place in a translation, which is then split there: no text is ever parsed as markup. */
const SLOT = "\u0000";

interface SaysProps {
  says: Sentence;
  subject?: ReactNode;
  className?: string;
  children?: ReactNode;
}

function Says({ says, subject, className, children }: SaysProps): ReactNode {
  const { t } = useTranslation("runs");
  const [before, after] = t(`feed.says.${says.key}`, { replace: { ...says.values, subject: SLOT } }).split(
    SLOT,
  );
  return (
    <p className={className}>
      {before}
      {after !== undefined &&
        (subject ?? <code className="text-[0.8125rem] leading-none">{visible(says.subject ?? "")}</code>)}
      {after} {children && <span className="ml-1 inline-flex h-5 items-center align-top">{children}</span>}
    </p>
  );
}

/** Words exactly as they were written. */
function Quote({ text, about }: { text: string; about?: string }): ReactNode {
  return (
    <blockquote className={CARD}>
      {about?.trim() && (
        <p className="mb-1 truncate border-l-2 pl-2 font-mono text-ink-muted text-xs">{about}</p>
      )}
      <p className="whitespace-pre-wrap">{text}</p>
    </blockquote>
  );
}
