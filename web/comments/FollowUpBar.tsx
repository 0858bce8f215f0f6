import { MessageSquareShare } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { isNote, isOffered } from "../../src/protocol/run/notes.ts";
import { commentsOf, hasEnded } from "../../src/protocol/run/state.ts";
import { useRun } from "../runs/RunContext.tsx";
import { Button } from "../ui/Button.tsx";
import { Editing } from "../ui/read-only.tsx";

export function FollowUpBar(): ReactNode {
  const { t } = useTranslation("comments");
  const { state, openContinue } = useRun();
  const offered = state.finish ? commentsOf(state).filter(isOffered) : [];
  if (offered.length === 0) return null;
  const notes = offered.filter(isNote).length;
  const open = offered.length - notes;
  const counts = [
    notes > 0 && t("followUp.count", { count: notes }),
    open > 0 && t("followUp.open", { count: open }),
  ];
  return (
    <div className="flex shrink-0 items-center gap-2 border-b bg-accent-soft px-4 py-1.5 pointer-coarse:py-1">
      <MessageSquareShare className="size-4 shrink-0 text-accent max-sm:hidden" />
      <p role="status" className="min-w-0 flex-1 font-medium">
        {counts.filter(Boolean).join(" · ")}
      </p>
      <Editing>
        <Button variant="primary" size="sm" disabled={!hasEnded(state)} onClick={() => openContinue()}>
          {t("followUp.continue")}
        </Button>
      </Editing>
    </div>
  );
}
