import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ChangesSearch } from "../changes/address.ts";
import { Counts } from "../changes/FileLabels.tsx";
import { Badge } from "../ui/Badge.tsx";
import { formatNumber } from "../ui/format.ts";
import { useRun } from "./RunContext.tsx";

const TAB =
  "-mb-px flex h-11 pointer-coarse:min-w-11 items-center gap-1.5 border-transparent border-b-2 font-medium text-ink-muted -outline-offset-2 hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink";

export function RunTabs({ scope, children }: { scope: ChangesSearch; children: ReactNode }): ReactNode {
  const { t } = useTranslation("runs");
  const { id: runId, changes } = useRun().run;
  return (
    <div className="flex shrink-0 items-center gap-1.5 border-b px-4">
      <nav aria-label={t("tabs.label")} className="mr-auto flex gap-5">
        <Link to="/runs/$runId" params={{ runId }} activeOptions={{ exact: true }} className={TAB}>
          {t("tabs.activity")}
        </Link>
        <Link to="/runs/$runId/changes" params={{ runId }} search={scope} className={TAB}>
          {t("tabs.changes")}
          {changes.files > 0 && (
            <>
              <Badge>{formatNumber(changes.files)}</Badge>
              <Counts {...changes} />
            </>
          )}
        </Link>
      </nav>
      {children}
    </div>
  );
}
