import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { SendButton } from "../runs/SendButton.tsx";
import { useRunCommand } from "../runs/useRunCommand.ts";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";

interface FeedbackProps {
  revision: number;
  edited: boolean;
  text: string;
  onChange(text: string): void;
  onSent(): void;
  onBack(): void;
}

/** Sends the plan back to the agent, in place of approving it. */
export function Feedback({ revision, edited, text, onChange, onSent, onBack }: FeedbackProps): ReactNode {
  const { t } = useTranslation("plan");
  const request = useRunCommand("plan/request-changes", onSent);
  const busy = request.isPending || request.isSuccess;

  function send(): void {
    if (text.trim() && !busy) request.mutate({ revision, feedback: text });
  }

  return (
    <>
      <Composer
        autoFocus
        rows={2}
        aria-label={t("feedback")}
        placeholder={t("feedback")}
        value={text}
        onChange={onChange}
        onSend={send}
        onKeyDown={(event) => {
          if (event.key !== "Escape") return;
          event.preventDefault();
          onBack();
        }}
      />
      <ErrorNote error={request.error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="grow text-ink-muted text-xs">{t(edited ? "feedbackHintEdited" : "feedbackHint")}</p>
        <Button variant="ghost" onClick={onBack}>
          {t("back")}
        </Button>
        <SendButton variant="primary" disabled={!text.trim()} loading={busy} onClick={send}>
          {t("requestChanges")}
        </SendButton>
      </div>
    </>
  );
}
