import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Badge } from "../ui/Badge.tsx";
import { Paths } from "./Paths.tsx";
import type { Revision, StepMarks } from "./revision.ts";

const KINDS = ["added", "reworded", "movedFrom", "repathed"] as const;
const MARK = "wrap-anywhere min-w-0 space-x-1.5 text-ink-muted text-xs leading-5";
/** An inline block draws its own line, at its own height. */
export const STRUCK = "*:inline-block *:line-through";

/** How much the agent changed since the last revision, and the steps that it took out, which have no row to be marked on. */
export function RevisionSummary({ revision: { marks, removed } }: { revision: Revision }): ReactNode {
  const { t } = useTranslation("plan");
  const counts = [
    ...KINDS.map((kind) => [kind, [...marks.values()].filter((each) => each[kind]).length] as const),
    ["removed", removed.length] as const,
  ].flatMap(([kind, count]) => (count > 0 ? t(`since.${kind}`, { count }) : []));
  return (
    <div className="w-full space-y-0.5 pt-1">
      <p className="text-xs">{counts.length > 0 ? t("since.some", { counts }) : t("since.none")}</p>
      {removed.map(({ id, title, paths }) => (
        <p key={id} className={MARK}>
          <Badge tone="red">{t("edits.removed")}</Badge> <del>{title}</del>{" "}
          <del className={STRUCK}>
            <Paths paths={paths} />
          </del>
        </p>
      ))}
    </div>
  );
}

export function Marks({ marks: { added, reworded, movedFrom, repathed } }: { marks: StepMarks }): ReactNode {
  const { t } = useTranslation("plan");
  return (
    <div className="flex flex-wrap gap-x-3 gap-y-1 px-2.75 py-1 pointer-coarse:pt-3 empty:hidden">
      {added && <Badge tone="green">{t("edits.added")}</Badge>}
      {movedFrom && <Badge tone="accent">{t("edits.moved", { number: movedFrom })}</Badge>}
      {reworded && (
        <p className={MARK}>
          <Badge tone="accent">{t("edits.reworded")}</Badge>{" "}
          {(reworded.title || reworded.detail) && (
            <del>{[reworded.title, reworded.detail].filter(Boolean).join(" — ")}</del>
          )}
        </p>
      )}
      {repathed && (
        <p className={MARK}>
          <Badge tone="accent">{t("edits.repathed")}</Badge>{" "}
          <ins className="no-underline *:bg-added-soft! *:text-added! *:before:content-['+_']">
            <Paths paths={repathed.gained} />
          </ins>
          <del className={STRUCK}>
            <Paths paths={repathed.lost} />
          </del>
        </p>
      )}
    </div>
  );
}
