import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../../src/protocol/run/comments.ts";
import type { EventOf, RunEvent } from "../../../src/protocol/run/events.ts";
import { comparePlans } from "../../../src/protocol/run/plan-edits.ts";
import type { Question } from "../../../src/protocol/run/progress.ts";
import { type Draft, draftKey, useDraftEdit, useDrafts, useDraftText } from "../../comments/drafts.ts";
import { useReplyDraft } from "../../comments/Replies.tsx";
import { draftOf, stepsOf } from "../../plan/draft.ts";
import { PlanRevision } from "../../plan/PlanRevision.tsx";
import { useReviewDraft } from "../../plan/useReviewDraft.ts";
import { useAnswerDraft } from "../QuestionCard.tsx";
import { useRun } from "../RunContext.tsx";
import { UnsentCard, UnsentText } from "./UnsentText.tsx";

/** Whatever this person was writing when someone else, or the clock, settled the matter. */
export function Unsent(): ReactNode {
  const { state, events } = useRun();
  const reviews = useMemo(() => closedReviewsOf(events), [events]);
  const stranded = useDrafts(state.id).filter(
    ({ writeId }) => writeId && !state.writes.some(({ id }) => id === writeId),
  );
  return (
    <>
      {reviews.map((review) => (
        <UnsentReview key={review.proposal.seq} {...review} />
      ))}
      {state.questions.map(
        (question) => question.status !== "open" && <UnsentAnswer key={question.id} question={question} />,
      )}
      {stranded.map((draft) => (
        <UnsentComment key={draftKey(draft)} draft={draft} />
      ))}
      {state.comments.map((comment) => comment.rewound && <UnsentReply key={comment.id} comment={comment} />)}
    </>
  );
}

interface ClosedReview {
  proposal: EventOf<"plan_proposed">;
  end: EventOf<"plan_approved" | "plan_changes_requested" | "rewound" | "finishing">;
}

function closedReviewsOf(events: readonly RunEvent[]): ClosedReview[] {
  const closed: ClosedReview[] = [];
  let proposal: ClosedReview["proposal"] | undefined;
  for (const event of events) {
    switch (event.type) {
      case "plan_proposed":
        proposal = event.waitUntil ? event : undefined;
        break;
      case "plan_approved":
      case "plan_changes_requested":
      case "rewound":
      case "finishing":
        if (proposal) closed.push({ proposal, end: event });
        proposal = undefined;
    }
  }
  return closed;
}

function UnsentReview({ proposal, end }: ClosedReview): ReactNode {
  const { t } = useTranslation("runs");
  const { draft, setDraft, feedback, setFeedback } = useReviewDraft(proposal);
  // The log can bring this person's own decision before its reply does.
  if (end.type === "plan_changes_requested" && end.feedback === feedback.trim()) return null;
  const steps = stepsOf(draft);
  const edits = comparePlans(stepsOf(draftOf(proposal.steps)), steps);
  const areApproved = end.type === "plan_approved" && !comparePlans(end.steps, steps).edited;
  const why = t(`unsent.review.${end.type}`, { name: end.by?.name });
  return (
    <>
      <UnsentText
        label={t("unsent.feedback")}
        why={`${why} ${t("unsent.feedbackLost")}`}
        text={feedback}
        onChange={setFeedback}
      />
      {edits.edited && !areApproved && (
        <UnsentCard
          label={t("unsent.edits")}
          why={`${why} ${t("unsent.editsLost")}`}
          onDiscard={() => setDraft()}
        >
          <PlanRevision steps={steps} edits={edits} />
        </UnsentCard>
      )}
    </>
  );
}

function UnsentAnswer({ question }: { question: Question }): ReactNode {
  const { t } = useTranslation("runs");
  const [text, setText] = useAnswerDraft(question);
  const { answer } = question;
  if (text.trim() === answer?.text) return null;
  const why = answer
    ? t("unsent.answeredFirst", { name: answer.by.name, text: answer.text })
    : t("unsent.questionClosed");
  return <UnsentText label={t("unsent.answer")} why={why} text={text} onChange={setText} />;
}

function UnsentComment({ draft }: { draft: Draft }): ReactNode {
  const { t } = useTranslation("runs");
  const { id } = useRun().run;
  const [words, setWords] = useDraftText(id, draft);
  const [edit, setEdit] = useDraftEdit(id, draft);
  const text = edit ? [words, edit].filter(Boolean).join("\n\n") : words;
  const setText = (next: string): void => {
    setEdit();
    setWords(next);
  };
  const why = t("unsent.editAbandoned", { line: draft.lineText.trim() });
  return <UnsentText label={t("unsent.comment")} why={why} text={text} onChange={setText} />;
}

function UnsentReply({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("runs");
  const [text = "", setText] = useReplyDraft(comment);
  const why = t("unsent.editAbandoned", { line: comment.lineText.trim() });
  return (
    <UnsentText
      label={t("unsent.reply")}
      why={why}
      text={text}
      onChange={(next) => setText(next || undefined)}
    />
  );
}
