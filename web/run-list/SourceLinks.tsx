import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Run } from "../../src/protocol/api/run.ts";

/** To the issue that a run works on, and the pull request that it started from. */
export function SourceLinks({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation("run-list");
  return (["issue", "basePullRequest"] as const).map((kind) => {
    const topic = run[kind];
    return (
      topic && (
        <a
          key={kind}
          href={topic.url}
          title={topic.title}
          target="_blank"
          rel="noreferrer"
          className="text-accent hover:underline"
        >
          {t(`sources.${kind}`, { number: topic.number })}
        </a>
      )
    );
  });
}
