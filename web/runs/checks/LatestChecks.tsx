import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { latestChecks } from "../../../src/protocol/run/state.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { useRun } from "../RunContext.tsx";
import { CheckBadge } from "./CheckBadge.tsx";
import { CheckOutput } from "./CheckOutput.tsx";

/** A badge for each check's latest run, which opens its output. */
export function LatestChecks(): ReactNode {
  const { t } = useTranslation("runs");
  const checks = latestChecks(useRun().state);
  const [openName, setOpenName] = useState<string>();
  const open = checks.find(({ name }) => name === openName);
  if (checks.length === 0) return null;
  return (
    <>
      <ul aria-label={t("checks.label")} className="flex gap-1.5">
        {checks.map((check) => (
          <li key={check.name} className="flex">
            <button
              type="button"
              aria-haspopup="dialog"
              className="relative flex pointer-coarse:h-11 items-center rounded-full"
              onClick={() => setOpenName(check.name)}
            >
              <CheckBadge named check={check} />
            </button>
          </li>
        ))}
      </ul>
      {open && (
        <Dialog
          open
          onOpenChange={() => setOpenName(undefined)}
          title={open.name}
          description={open.stale ? t("checks.staleHint") : undefined}
        >
          <div className="space-y-2">
            <CheckBadge check={open} />
            <CheckOutput check={open} folded={false} />
          </div>
        </Dialog>
      )}
    </>
  );
}
