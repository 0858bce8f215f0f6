import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { NewComment } from "../../src/protocol/api/commands.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { cx } from "../ui/cx.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { SEND_KEYS } from "../ui/keys.ts";
import { Loading } from "../ui/Spinner.tsx";
import {
  anchorOf,
  DRAFT_KINDS,
  type Draft,
  draftKey,
  useDraftEdit,
  useDraftKind,
  useDraftText,
} from "./drafts.ts";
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
  const anchor = anchorOf(draft);
  const [body, setBody] = useDraftText(runId, draft);
  const [kind, setKind] = useDraftKind(runId, draft);
  const [edit, setEdit] = useDraftEdit(runId, draft);
  // A diff's lines may be masked or cut short, so those to edit come from the server.
  const query = new URLSearchParams(Object.entries(anchor).map(([name, value]) => [name, String(value)]));
  const linesPath = `/runs/${runId}/lines?${query}`;
  const original = useQuery({
    queryKey: [linesPath],
    queryFn: async ({ signal }) =>
      (await api.get<{ lines: string[] }>(linesPath, { signal })).lines.join("\n"),
    enabled: kind === "suggestion",
    staleTime: "static",
  });
  const isEdited = edit !== undefined && original.isSuccess && edit !== original.data;
  const hasWords = body.trim() !== "";
  const canSend = kind === "suggestion" ? isEdited : hasWords;

  const form = useRef<HTMLFormElement>(null);
  const editor = useRef<HTMLTextAreaElement>(null);
  // Arrow keys pass through the choices, so only a pointer's choice takes the focus on to the editor.
  const wasPointedAt = useRef(false);
  const showsEditor = kind === "suggestion" && !original.isPending;
  useEffect(() => {
    if (showsEditor && wasPointedAt.current) editor.current?.focus({ preventScroll: true });
    wasPointedAt.current = false;
    if (showsEditor && form.current?.contains(document.activeElement))
      form.current.scrollIntoView({ block: "nearest" });
  }, [showsEditor]);

  const close = (): void => {
    setBody("");
    setKind("change");
    setEdit();
    onClose();
  };
  const command = useCommand(
    (comment: NewComment, options) => api.post(`/runs/${runId}/comments`, comment, options),
    { onSuccess: close },
  );
  function send(): void {
    if (!canSend || command.isPending) return;
    if (kind !== "suggestion") command.mutate({ ...anchor, kind, body });
    else {
      const suggestion = edit && `${edit}\n`;
      command.mutate({
        ...anchor,
        kind: "change",
        body: hasWords ? body : t("suggestion.noWords"),
        suggestion,
      });
    }
  }
  const boxProps = {
    readOnly: command.isPending,
    onSend: send,
    onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      event.preventDefault();
      if (hasWords || edit !== undefined) onLeave();
      else close();
    },
  };
  const moment = finish ? "ended" : "live";
  return (
    <Remark quote={quote} lineText={draft.lineText}>
      <form
        ref={form}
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
          placeholder={t(kind === "suggestion" ? "suggestion.why" : `comment.${moment}Placeholder`)}
          value={body}
          onChange={setBody}
          {...boxProps}
        />
        <fieldset aria-label={t("comment.kindLabel")} className="flex flex-wrap gap-x-3 pl-1 text-xs">
          {DRAFT_KINDS.filter((option) => option !== "suggestion" || draft.side === "new").map((option) => (
            <label
              key={option}
              onPointerDown={() => {
                wasPointedAt.current = option === "suggestion";
              }}
              className="flex h-6 pointer-coarse:h-11 cursor-pointer items-center gap-1.5"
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
        {kind === "suggestion" && (
          <>
            {original.isLoading && <Loading />}
            {original.isSuccess && (
              <Composer
                ref={editor}
                aria-label={t("suggestion.label")}
                placeholder={t("suggestion.removes")}
                spellCheck={false}
                autoCapitalize="off"
                autoCorrect="off"
                className="font-mono text-[13px] [tab-size:4]"
                value={edit ?? original.data}
                onChange={setEdit}
                {...boxProps}
              />
            )}
            <ErrorNote error={original.error} />
          </>
        )}
        <ErrorNote error={command.error} />
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p
            className={cx(
              "flex-1 basis-40 pl-1 text-ink-muted text-xs",
              kind !== "suggestion" && "pointer-coarse:hidden",
            )}
          >
            {t(kind === "suggestion" ? `suggestion.${moment}Hint` : "comment.rangeHint")}
          </p>
          <kbd className="pointer-coarse:hidden font-sans text-ink-muted text-xs">{SEND_KEYS}</kbd>
          <Button variant="ghost" size="sm" onClick={close}>
            {t("comment.cancel")}
          </Button>
          <Button type="submit" variant="primary" size="sm" disabled={!canSend} loading={command.isPending}>
            {t(finish ? "comment.keep" : kind === "suggestion" ? "suggestion.send" : "comment.send")}
          </Button>
        </div>
      </form>
    </Remark>
  );
}
