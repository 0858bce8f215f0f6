import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Check } from "../../src/protocol/api/check-settings.ts";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { RowButtons } from "../settings/RowButtons.tsx";
import { Badge } from "../ui/Badge.tsx";
import { formatNumber } from "../ui/format.ts";
import { replaceCheck } from "./api.ts";
import { Try } from "./Try.tsx";

export function CheckRow({ check, onEdit }: { check: Check; onEdit(): void }): ReactNode {
  const { t } = useTranslation("checks");
  const project = useProject();
  const { name, command, folder, required, fixer, timeoutSeconds, memoryMb } = check;
  const terms = [
    folder && t("inFolder", { folder }),
    timeoutSeconds && formatNumber(timeoutSeconds, { style: "unit", unit: "second" }),
    memoryMb && formatNumber(memoryMb, { style: "unit", unit: "megabyte" }),
  ].filter(Boolean);
  return (
    <li className="flex items-start py-2.5 pr-2 pl-3">
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h3 className="font-medium">{name}</h3>
          {required && <Badge tone="accent">{t("required")}</Badge>}
          {fixer && <Badge>{t("fixer")}</Badge>}
          <span className="text-ink-muted text-xs">{terms.join(" · ")}</span>
        </div>
        <code className="line-clamp-3 whitespace-pre-wrap text-ink-muted text-xs">{command}</code>
      </div>
      <Try check={name} />
      <RowButtons
        name={name}
        consequence={t("deleting")}
        onEdit={onEdit}
        remove={() => replaceCheck(project.id, name)}
      />
    </li>
  );
}
