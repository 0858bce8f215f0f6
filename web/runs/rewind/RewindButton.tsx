import { History } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { hasEnded } from "../../../src/protocol/state.ts";
import type { Write } from "../../../src/protocol/writes.ts";
import { Button } from "../../ui/Button.tsx";
import { RowAction } from "../feed/Row.tsx";
import { useRun } from "../RunContext.tsx";

/** Absent for work that was carried over, which no step of this run made, and while the run publishes. */
export function RewindButton({ write, inRow = false }: { write: Write; inRow?: boolean }): ReactNode {
  const { t } = useTranslation("runs");
  const { state, openRewind } = useRun();
  const isPublishing = (state.finish && !hasEnded(state)) || state.publication?.status === "publishing";
  if (!write.call || isPublishing) return null;
  return inRow ? (
    <RowAction label={t("rewind.title")} onClick={() => openRewind(write)}>
      <History />
    </RowAction>
  ) : (
    <Button size="sm" variant="ghost" title={t("rewind.title")} onClick={() => openRewind(write)}>
      <History />
      <span className="max-lg:sr-only">{t("rewind.title")}</span>
    </Button>
  );
}
