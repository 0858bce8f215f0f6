import { useNavigate } from "@tanstack/react-router";
import { GitMerge } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ContinueRun } from "../../src/protocol/api/commands.ts";
import type { Run } from "../../src/protocol/api/run.ts";
import { isLive } from "../../src/protocol/run/state.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Editing } from "../ui/read-only.tsx";
import { useRun } from "./RunContext.tsx";

/** Starts the run that merges the base. It stands out when a conflict with the base is what the work needs. */
export function UpdateBranch(): ReactNode {
  const { t } = useTranslation("continue");
  const { run, state } = useRun();
  const navigate = useNavigate();
  const start = useCommand(
    (body: ContinueRun, options) => api.post<Run>(`/runs/${run.id}/continue`, body, options),
    { onSuccess: ({ id }) => navigate({ to: "/runs/$runId", params: { runId: id } }) },
  );
  if (!run.branch || isLive(run) || run.contentsExpiredAt) return null;
  const wouldHelp =
    state.conflict?.branch === run.baseBranch && !state.notices.some(({ code }) => code === "merge_by_hand");
  return (
    <Editing>
      <Button
        variant={wouldHelp ? "primary" : "secondary"}
        title={t("updateHint", { base: run.baseBranch })}
        loading={start.isPending}
        onClick={() => start.mutate({ updateBranch: true })}
      >
        <GitMerge />
        {t("update")}
      </Button>
      {start.error && (
        <div className="order-last basis-full">
          <ErrorNote error={start.error} />
        </div>
      )}
    </Editing>
  );
}
