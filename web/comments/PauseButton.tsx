import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { useReadOnly } from "../ui/read-only.tsx";

/** Pause and Resume are one button, so the focus stays on it. A run that waits for something else needs neither. */
export function PauseButton(): ReactNode {
  const { t } = useTranslation("comments");
  const { id, status, finish, pausedBy, wait } = useRun().state;
  const act = useCommand((action: "pause" | "resume", options) =>
    api.post(`/runs/${id}/${action}`, {}, options),
  );
  if (useReadOnly() || finish || (status !== "running" && !pausedBy)) return null;
  const action = pausedBy ? "resume" : "pause";
  return (
    <>
      {pausedBy && wait?.for !== "pause" && (
        <span role="status" className="text-ink-muted text-xs max-sm:sr-only">
          {t("pause.soon")}
        </span>
      )}
      <Button
        variant={wait?.for === "pause" ? "primary" : "secondary"}
        title={t(`pause.${action}Hint`)}
        loading={act.isPending}
        onClick={() => act.mutate(action)}
      >
        {pausedBy ? <Play /> : <Pause />}
        <span className="max-sm:sr-only">{t(`pause.${action}`)}</span>
      </Button>
      <ErrorNote error={act.error} className="absolute top-full right-4 z-30 ml-4 shadow-lg" />
    </>
  );
}
