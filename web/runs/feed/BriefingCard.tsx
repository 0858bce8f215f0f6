import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Briefing } from "../../../src/protocol/architecture.ts";
import { ROW_CARD } from "./Row.tsx";

/** What the agent was told as its work session opened: counted in one line, and in full on request. */
export function BriefingCard({ briefing }: { briefing: Briefing }): ReactNode {
  const { t } = useTranslation("runs");
  const parts = (
    [
      ["elements", briefing.elements.map(({ name }) => name)],
      ["neighbours", briefing.neighbours.map(({ name }) => name)],
      ["owners", briefing.owners],
      ["decisions", briefing.decisions.map(({ title }) => title)],
      ["memories", briefing.memories.map(({ content }) => content)],
      ["rules", briefing.rules],
      ["cutGuides", briefing.cutGuides ?? []],
      ["missedImports", briefing.missedImports ?? []],
    ] as const
  ).filter(([, entries]) => entries.length > 0);
  const lacking = (["rules", "elements", "neighbours", "owners", "decisions", "memories"] as const).flatMap(
    (part) => {
      const count = briefing.leftOut?.[part];
      return count ? t(`feed.briefing.${part}`, { count }) : [];
    },
  );
  const counts = [
    ...parts.map(([part, entries]) => t(`feed.briefing.${part}`, { count: entries.length })),
    ...(lacking.length > 0 ? [t("feed.briefing.leftOut", { parts: lacking })] : []),
  ];
  return (
    <details className="space-y-1">
      <summary className="w-fit text-ink-muted text-xs">{counts.join(" · ")}</summary>
      <dl className={`${ROW_CARD} space-y-2`}>
        {parts.map(([part, entries]) => (
          <div key={part}>
            <dt className="text-ink-muted text-xs">
              {t(`feed.briefing.${part}`, { count: entries.length })}
            </dt>
            <dd className="space-y-1.5">
              {[...new Set(entries)].map((entry) => (
                <p key={entry} className="wrap-anywhere whitespace-pre-wrap">
                  {entry}
                </p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      {briefing.text && <ExactText text={briefing.text} />}
    </details>
  );
}

function ExactText({ text }: { text: string }): ReactNode {
  const { t } = useTranslation("runs");
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="space-y-1" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit text-ink-muted text-xs">{t("feed.briefing.exact")}</summary>
      {isOpen && (
        <pre className={`${ROW_CARD} wrap-anywhere whitespace-pre-wrap font-mono text-xs`}>{text}</pre>
      )}
    </details>
  );
}
