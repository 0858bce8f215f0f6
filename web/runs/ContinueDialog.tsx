import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ContinueRun } from "../../src/protocol/api/commands.ts";
import type { Note, Run } from "../../src/protocol/api/run.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useProfiles } from "../api/queries.ts";
import { isBegun, useDrafts } from "../comments/drafts.ts";
import { ConnectorChoice, useConnectorChoice } from "../run-list/ConnectorChoice.tsx";
import { ProfileOptions } from "../run-list/ProfileOptions.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Field, Select } from "../ui/Field.tsx";
import { useDraft } from "../ui/useDraft.ts";
import { Warning } from "../ui/Warning.tsx";
import { type ContinueDraft, NO_DRAFT, requestOf, withNotes, withText } from "./continue-draft.ts";
import { useRun } from "./RunContext.tsx";
import { SendButton } from "./SendButton.tsx";

interface ContinueDialogProps {
  open: boolean;
  onOpenChange(open: boolean): void;
}

export function ContinueDialog({ open, onOpenChange }: ContinueDialogProps): ReactNode {
  const { t } = useTranslation("continue");
  const { branch } = useRun().run;
  return (
    <Dialog
      open={open}
      onOpenChange={onOpenChange}
      title={t("title")}
      description={branch ? t("onBranch", { branch }) : t("noBranch")}
    >
      <ContinueForm onCancel={() => onOpenChange(false)} />
    </Dialog>
  );
}

function ContinueForm({ onCancel }: { onCancel(): void }): ReactNode {
  const { t } = useTranslation(["continue", "runs", "ui"]);
  const { run, state } = useRun();
  const navigate = useNavigate();
  const profiles = useProfiles();
  const [stored, setStored] = useDraft(`continuation:${run.id}`);
  const [chosenId, setChosenId] = useState(run.profileId);
  const connectors = useConnectorChoice(run.projectId, run.connectorIds);
  const [check, setCheck] = useState<"checking" | "changed">();
  // The earlier run's profile may have been deleted since.
  const profileId = profiles.data?.every(({ id }) => id !== chosenId) ? "" : chosenId;
  const start = useCommand(
    (body: ContinueRun, options) => api.post<Run>(`/runs/${run.id}/continue`, body, options),
    {
      async onSuccess({ id }) {
        await navigate({ to: "/runs/$runId", params: { runId: id } });
        setStored("");
      },
    },
  );
  const path = `/runs/${run.id}/notes`;
  const notes = useQuery({
    queryKey: [path, state.seq],
    queryFn: async ({ signal }) => (await api.get<{ items: Note[] }>(path, { signal })).items,
    placeholderData: keepPreviousData,
    staleTime: 0,
    gcTime: 0,
    // The new run takes the notes, which must not empty the text on the way there.
    enabled: !start.isPending && !start.isSuccess,
  });
  const saved: ContinueDraft = stored ? JSON.parse(stored) : NO_DRAFT;
  const draft = notes.data ? withNotes(saved, notes.data) : saved;
  const text = draft.lines.join("\n");
  const sent = requestOf(draft).noteIds.length;
  const leftOut = draft.notes.length - sent;
  const hints = [sent > 0 && t("sent", { count: sent }), leftOut > 0 && t("leftOut", { count: leftOut })];
  const unkept = useDrafts(run.id).filter((each) => isBegun(run.id, each)).length;
  const ready = text.trim() !== "" && profileId !== "";
  const isBusy = check === "checking" || start.isPending;

  /** This page hears nothing of the thread's other runs, so it looks once more. */
  async function send(): Promise<void> {
    if (!ready || isBusy) return;
    setCheck("checking");
    const { data, isSuccess } = await notes.refetch();
    if (!isSuccess) return setCheck(undefined);
    const latest = withNotes(draft, data);
    const hasChanged = latest.lines.join("\n") !== text;
    setCheck(hasChanged ? "changed" : undefined);
    if (!hasChanged) start.mutate({ ...requestOf(latest), profileId, connectorIds: connectors.ids });
  }

  return (
    <div className="space-y-4">
      <Field label={t("instructions")} hint={hints.filter(Boolean).join(" ")}>
        <Composer
          rows={4}
          placeholder={t("placeholder")}
          value={text}
          onChange={(typed) => setStored(JSON.stringify(withText(draft, typed)))}
          onSend={send}
        />
      </Field>
      <Field label={t("profile")}>
        <Select value={profileId} onChange={(event) => setChosenId(event.target.value)}>
          {profileId === "" && <option value="">{t("chooseProfile")}</option>}
          <ProfileOptions profiles={profiles.data ?? [state.created.profile]} />
        </Select>
      </Field>
      <ConnectorChoice choice={connectors} />
      {unkept > 0 && <Warning>{t("unkept", { count: unkept })}</Warning>}
      {check === "changed" && <Warning>{t("changed")}</Warning>}
      <ErrorNote error={notes.error} onRetry={notes.refetch} />
      <ErrorNote error={profiles.error} onRetry={profiles.refetch} />
      <ErrorNote error={start.error} />
      <div className="flex justify-end gap-2">
        <Button variant="ghost" onClick={onCancel}>
          {t("ui:cancel")}
        </Button>
        <SendButton variant="primary" disabled={!ready} loading={isBusy} onClick={send}>
          {t("runs:header.continue")}
        </SendButton>
      </div>
    </div>
  );
}
