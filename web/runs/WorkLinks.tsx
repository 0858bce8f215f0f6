import { Download, GitPullRequest, GitPullRequestDraft } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { API_ROOT } from "../api/client.ts";
import { buttonClass } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { useRun } from "./RunContext.tsx";

/** Where the work can be had: its patch and its pull request. `compact` ones lose their words on a phone. */
export function WorkLinks({ compact = false }: { compact?: boolean }): ReactNode {
  const { t } = useTranslation("runs");
  const { id, changes, pullRequest, contentsExpiredAt } = useRun().run;
  const size = compact ? "sm" : "md";
  const words = cx(compact && "max-sm:sr-only");
  return (
    <>
      {changes.files > 0 && !contentsExpiredAt && (
        <a
          href={`${API_ROOT}/runs/${id}/patch`}
          download
          className={buttonClass({ size, variant: compact ? "ghost" : "secondary" })}
        >
          <Download />
          <span className={words}>{t("result.patch")}</span>
        </a>
      )}
      {pullRequest && (
        <a
          href={pullRequest.url}
          target="_blank"
          rel="noreferrer"
          className={buttonClass({ size, variant: "primary" })}
        >
          {pullRequest.draft ? <GitPullRequestDraft /> : <GitPullRequest />}
          <span className={words}>{t("result.pullRequest")}</span>
        </a>
      )}
    </>
  );
}
