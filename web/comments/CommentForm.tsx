import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { NewComment } from "../../src/protocol/api/commands.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { SEND_KEYS } from "../ui/keys.ts";
import { type Draft, draftKey, useDraftKind, useDraftText } from "./drafts.ts";
import { type Quote, Remark } from "./Remark.tsx";

interface CommentFormProps {
  draft: Draft;
  quote?: Quote;
  onLeave(): void;
  onClose(): void;
}

export function CommentForm({ draft, quote, onLeave, onClose }: CommentFormProps): ReactNode {
  const { t } = useTranslation("comments");
  const { id: runId, finish } = useRun().state;
  const { lineText, key: _key, ...range } = draft;
  const [body, setBody] = useDraftText(runId, draft);
  const [kind, setKind] = useDraftKind(runId, draft);
  const isEmpty = body.trim() === "";
  const close = (): void => {
    setBody("");
    setKind("change");
    onClose();
  };
  const command = useCommand(
    (comment: NewComment, options) => api.post(`/runs/${runId}/comments`, comment, options),
    { onSuccess: close },
  );
  const send = (): void => {
    if (!isEmpty && !command.isPending) command.mutate({ ...range, kind, body });
  };
  return (
    <Remark quote={quote} lineText={lineText}>
      <form
        className="space-y-2 p-2"
        onSubmit={(event) => {
          event.preventDefault();
          send();
        }}
      >
        <Composer
          id={draftKey(draft)}
          rows={2}
          aria-label={t("comment.label")}
          placeholder={t(finish ? "comment.endedPlaceholder" : "comment.livePlaceholder")}
          value={body}
          readOnly={command.isPending}
          onChange={setBody}
          onSend={send}
          onKeyDown={(event) => {
            if (event.key !== "Escape") return;
            event.preventDefault();
            if (isEmpty) close();
            else onLeave();
          }}
        />
        <ErrorNote error={command.error} />
        <div className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1">
          <fieldset
            aria-label={t("comment.kindLabel")}
            className="mr-auto flex flex-wrap gap-x-3 pl-1 text-xs"
          >
            {(["change", "question"] as const).map((option) => (
              <label
                key={option}
                className="flex h-7 pointer-coarse:h-11 cursor-pointer items-center gap-1.5"
              >
                <input
                  type="radio"
                  name="kind"
                  className="accent-accent-solid"
                  checked={kind === option}
                  onChange={() => setKind(option)}
                />
                {t(`comment.kind.${option}`)}
              </label>
            ))}
          </fieldset>
          <div className="flex items-center gap-2">
            <Button variant="ghost" size="sm" onClick={close}>
              {t("comment.cancel")}
            </Button>
            <Button type="submit" variant="primary" size="sm" disabled={isEmpty} loading={command.isPending}>
              {t(finish ? "comment.keep" : "comment.send")}
            </Button>
          </div>
        </div>
        <p className="flex pointer-coarse:hidden justify-between gap-3 px-1 text-ink-muted text-xs">
          {t("comment.rangeHint")}
          <kbd className="shrink-0 font-sans">{SEND_KEYS}</kbd>
        </p>
      </form>
    </Remark>
  );
}
