import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button.tsx";
import { Composer } from "../../ui/Composer.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { useRun } from "../RunContext.tsx";
import { SendButton } from "../SendButton.tsx";
import { useRunCommand } from "../useRunCommand.ts";

interface UnsentCardProps {
  label: string;
  /** What happened first. */
  why: string;
  action?: ReactNode;
  onDiscard(): void;
  children: ReactNode;
}

export function UnsentCard({ label, why, action, onDiscard, children }: UnsentCardProps): ReactNode {
  const { t } = useTranslation("runs");
  return (
    <section aria-label={label} className="space-y-3 rounded-lg border bg-surface-raised p-3">
      <p role="alert" className="wrap-anywhere line-clamp-4">
        {why}
      </p>
      {children}
      <div className="flex justify-end gap-2">
        <Button variant="ghost" onClick={onDiscard}>
          {t("unsent.discard")}
        </Button>
        {action}
      </div>
    </section>
  );
}

interface UnsentTextProps extends Pick<UnsentCardProps, "label" | "why"> {
  text: string;
  onChange(text: string): void;
}

/** Words whose occasion passed while they were being written. They can still go to the agent as a message. */
export function UnsentText({ text, onChange, ...card }: UnsentTextProps): ReactNode {
  const { t } = useTranslation("runs");
  const { finish } = useRun().state;
  const steer = useRunCommand("messages", () => onChange(""));
  if (!text.trim()) return null;

  function send(): void {
    if (!finish && !steer.isPending) steer.mutate({ text: text.trim() });
  }

  const action = !finish && (
    <SendButton loading={steer.isPending} onClick={send}>
      {t("unsent.send")}
    </SendButton>
  );
  return (
    <UnsentCard {...card} action={action} onDiscard={() => onChange("")}>
      <Composer aria-label={card.label} value={text} onChange={onChange} onSend={send} />
      <ErrorNote error={steer.error} />
    </UnsentCard>
  );
}
