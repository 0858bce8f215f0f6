import { Link } from "@tanstack/react-router";
import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { filesOf } from "../../../src/protocol/run/changes.ts";
import type { Write } from "../../../src/protocol/run/writes.ts";
import type { ChangesSearch } from "../../changes/address.ts";
import { Counts } from "../../changes/FileLabels.tsx";
import { visible } from "../../changes/visible.ts";
import { BeforeAndAfter } from "../../comments/BeforeAndAfter.tsx";
import { CommentStatus } from "../../comments/CommentStatus.tsx";
import { EditLink } from "../../comments/EditLink.tsx";
import { serverWords } from "../../messages/server-words.ts";
import { PlanRevision } from "../../plan/PlanRevision.tsx";
import { StepBadge } from "../../plan/StepBadge.tsx";
import { Badge } from "../../ui/Badge.tsx";
import { cx } from "../../ui/cx.ts";
import { Markdown } from "../../ui/Markdown.tsx";
import { CheckBadge } from "../checks/CheckBadge.tsx";
import { CheckOutput } from "../checks/CheckOutput.tsx";
import { SteeringStatus } from "../Delivery.tsx";
import { useRun } from "../RunContext.tsx";
import { RunLink } from "../RunLink.tsx";
import { useElementNames } from "../useElementNames.ts";
import { BriefingCard } from "./BriefingCard.tsx";
import { Command } from "./Command.tsx";
import type { FeedItem } from "./items.ts";
import { OfferedEdits } from "./OfferedEdits.tsx";
import { ROW_CARD } from "./Row.tsx";
import { Details, Says } from "./Says.tsx";

type ItemOf<Kind extends FeedItem["kind"]> = Extract<FeedItem, { kind: Kind }>;

export function Content({ item }: { item: FeedItem }): ReactNode {
  switch (item.kind) {
    case "reply":
      return <Markdown>{item.text}</Markdown>;
    case "line":
    case "warning":
    case "failure":
      return (
        <>
          <Says says={item.says} className={item.kind === "warning" ? "text-amber" : "text-ink-muted"} />
          <Details details={item.details} />
        </>
      );
    case "offer":
      return (
        <>
          <Says says={item.says} className="text-amber" />
          <OfferedEdits edits={item.edits} />
          {item.skipped.length > 0 && <Says says={{ key: "architectureSkipped" }} className="text-amber" />}
          <Details details={item.skipped} />
        </>
      );
    case "lease":
      return <LeaseContent item={item} />;
    case "write":
      return <WriteContent item={item} />;
    case "prose":
      return (
        <>
          <Says says={item.says} />
          <Markdown className={ROW_CARD}>{item.text}</Markdown>
          {item.writeId && <EditLink writeId={item.writeId} />}
        </>
      );
    case "words":
    case "steering":
      return (
        <>
          <Says says={item.says}>
            {item.kind === "steering" && !item.abandoned && <SteeringStatus seq={item.seq} />}
          </Says>
          <Quote text={item.text} />
        </>
      );
    case "comment":
      return <CommentContent item={item} />;
    case "evidence":
      return (
        <>
          <Says says={item.says} />
          <BeforeAndAfter evidence={item.evidence} />
          <EditLink writeId={item.evidence.writeId} />
        </>
      );
    case "plan":
      return (
        <>
          <Says says={item.says} />
          <PlanRevision summary={item.summary} steps={item.steps} edits={item.edits} />
        </>
      );
    case "check":
      return (
        <>
          <Says says={item.says}>
            <CheckBadge check={item.check} />
          </Says>
          <CheckOutput check={item.check} folded={item.check.result?.status === "passed"} />
        </>
      );
    case "command":
      return <Command says={item.says} run={item.run} />;
    case "briefing":
      return (
        <>
          <Says says={item.says} className="text-ink-muted" />
          <BriefingCard briefing={item.briefing} />
        </>
      );
    case "continued":
      return <Says says={item.says} subject={<RunLink runId={item.runId} />} />;
  }
}

function LeaseContent({ item: { says, elements } }: { item: ItemOf<"lease"> }): ReactNode {
  const nameOf = useElementNames();
  return <Says says={{ ...says, values: { elements: elements.map(nameOf) } }} className="text-ink-muted" />;
}

function WriteContent({ item: { says, write, namesStep, abandoned } }: { item: ItemOf<"write"> }): ReactNode {
  return (
    <>
      <Says says={says} subject={abandoned ? undefined : <WriteLink write={write} />}>
        {!write.blocked && <Counts {...write} />}
        {namesStep && <StepBadge write={write} />}
      </Says>
      {write.findings.map(({ rule, line, action, message, code, params }) => (
        <p
          key={`${rule}:${line}:${message}`}
          className={cx("text-xs", action === "block" ? "text-removed" : "text-amber")}
        >
          {rule}: {serverWords(message, { code, params })}
        </p>
      ))}
    </>
  );
}

/** A file's only edit is its whole change, which is best read among the others. */
function WriteLink({ write: { id, path } }: { write: Write }): ReactNode {
  const file = filesOf(useRun().state.writes).find(
    ({ writes }) => writes.length === 1 && writes[0]?.id === id,
  );
  return file ? <ChangesLink file={file.path} text={path} /> : <ChangesLink write={id} text={path} />;
}

function CommentContent({
  item: {
    says,
    comment: { id, lineText, body },
    abandoned,
  },
}: {
  item: ItemOf<"comment">;
}): ReactNode {
  const { t } = useTranslation("comments");
  const comment = useRun().state.comments.find((each) => each.id === id);
  const link = comment && !abandoned ? <ChangesLink comment={id} text={says.subject} /> : undefined;
  return (
    <>
      <Says says={says} subject={link}>
        {comment ? <CommentStatus comment={comment} /> : <Badge>{t("comment.status.discarded")}</Badge>}
      </Says>
      <Quote text={body} about={lineText} />
    </>
  );
}

const ChangesLink = memo(function ChangesLink({
  text = "",
  ...search
}: ChangesSearch & { text?: string }): ReactNode {
  return (
    <Link
      from="/runs/$runId"
      to="/runs/$runId/changes"
      search={search}
      className="font-mono text-[0.8125rem] text-accent leading-none hover:underline"
    >
      {visible(text)}
    </Link>
  );
});

/** Words exactly as they were written. */
function Quote({ text, about }: { text: string; about?: string }): ReactNode {
  return (
    <blockquote className={ROW_CARD}>
      {about?.trim() && (
        <p className="mb-1 line-clamp-3 whitespace-pre border-l-2 pl-2 font-mono text-ink-muted text-xs">
          {about}
        </p>
      )}
      <p className="whitespace-pre-wrap">{text}</p>
    </blockquote>
  );
}
