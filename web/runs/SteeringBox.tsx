import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { useDraft } from "../ui/useDraft.ts";
import { LatestWords } from "./LatestWords.tsx";
import { useRun } from "./RunContext.tsx";
import { SendButton } from "./SendButton.tsx";
import { useRunCommand } from "./useRunCommand.ts";

export function SteeringBox({ showLatest }: { showLatest: boolean }): ReactNode {
  const { t } = useTranslation("runs");
  const { state } = useRun();
  const [draft, setDraft] = useDraft(`steer:${state.id}`);
  // The person may have typed on while the message was on its way.
  const steer = useRunCommand("messages", ({ text }) => {
    if (draft.startsWith(text)) setDraft(draft.slice(text.length).trimStart());
  });
  const box = useRef<HTMLTextAreaElement>(null);
  useShortcuts({ steer: () => box.current?.focus() });
  if (state.finish && !draft.trim()) return null;

  function send(): void {
    if (draft.trim() && !steer.isPending && !state.finish) steer.mutate({ text: draft });
  }

  return (
    <div className="shrink-0 space-y-1.5 border-t px-4 py-2.5 pointer-coarse:py-2">
      {showLatest && <LatestWords />}
      {state.finish ? (
        <p role="status" className="text-ink-muted text-xs">
          {t("steer.tooLate")}
        </p>
      ) : (
        <ErrorNote error={steer.error} />
      )}
      <div className="flex items-end gap-2">
        <Composer
          ref={box}
          aria-label={t("steer.label")}
          placeholder={`${t("steer.label")}…`}
          value={draft}
          onChange={setDraft}
          onSend={send}
        />
        {state.finish ? (
          <Button onClick={() => setDraft("")}>{t("unsent.discard")}</Button>
        ) : (
          <SendButton disabled={!draft.trim()} loading={steer.isPending} onClick={send}>
            {t("steer.send")}
          </SendButton>
        )}
      </div>
    </div>
  );
}
