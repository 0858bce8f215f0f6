import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { verdictOf } from "../../src/protocol/api/verdict.ts";
import type { EventOf } from "../../src/protocol/run/events.ts";
import { isGateOpen } from "../../src/protocol/run/state.ts";
import { serverWords } from "../messages/server-words.ts";
import { Badge } from "../ui/Badge.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Markdown } from "../ui/Markdown.tsx";
import { Editing } from "../ui/read-only.tsx";
import { Spinner } from "../ui/Spinner.tsx";
import { Reasons } from "./Reasons.tsx";
import { useRun } from "./RunContext.tsx";
import { UpdateBranch } from "./UpdateBranch.tsx";
import { useRunCommand } from "./useRunCommand.ts";
import { WorkLinks } from "./WorkLinks.tsx";

const LISTS = ["unansweredQuestions", "assumptions", "decisions", "followUps"] as const;

export function Result({ finish }: { finish: EventOf<"finishing"> }): ReactNode {
  const { t } = useTranslation(["runs", "run-list", "continue"]);
  const { run, state } = useRun();
  const { outcome, error, errorCode } = run;
  return (
    <section aria-label={t("result.label")} className="mt-3 rounded-lg border bg-surface-raised">
      <div className="max-w-4xl space-y-3 p-4">
        {verdictOf(run) === "needs_work" ? (
          <h2 className="font-semibold text-amber">{t("run-list:needsWork")}</h2>
        ) : (
          <h2 className="font-semibold">
            {t(
              finish.status === "succeeded" && !finish.outcome && state.created.update
                ? "continue:noAgent"
                : `result.${finish.status}`,
            )}
          </h2>
        )}
        <ErrorNote error={error && serverWords(error, errorCode)} />
        <Reasons />
        {outcome?.summary && <Markdown>{outcome.summary}</Markdown>}
        {LISTS.map((name) => (
          <List key={name} title={t(`result.${name}`)} entries={outcome?.[name] ?? []} />
        ))}
      </div>
      <Publication />
    </section>
  );
}

function List({ title, entries }: { title: string; entries: readonly string[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1 font-medium text-ink-muted text-xs">{title}</h3>
      <ul className="list-disc space-y-0.5 pl-5 marker:text-ink-muted">
        {[...new Set(entries)].map((entry) => (
          <li key={entry}>
            <Markdown>{entry}</Markdown>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Publication(): ReactNode {
  const { t } = useTranslation("runs");
  const { run, state } = useRun();
  const publish = useRunCommand("publish");
  const ready = useRunCommand("ready");
  const { publication } = run;
  const isKept = !publication && run.changes.files > 0 && state.takenOverBy.length === 0;
  const firstTry = run.readiness?.ready ? "result.publish" : "result.publishDraft";
  const lacksPullRequest =
    publication?.status === "published" &&
    publication.reason !== undefined &&
    !run.pullRequest &&
    state.pushed?.forge === "open";
  return (
    <div className="space-y-2 border-t px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64 space-y-1 text-ink-muted">
          <Whereabouts />
        </div>
        {run.pullRequest?.draft && publication?.status !== "publishing" && (
          <Editing>
            <Button
              title={t("result.markReadyHint")}
              loading={ready.isPending}
              onClick={() => ready.mutate({})}
            >
              {t("result.markReady")}
            </Button>
          </Editing>
        )}
        <UpdateBranch />
        <WorkLinks />
        {(isKept || lacksPullRequest) && (
          <Editing>
            <Button variant="primary" loading={publish.isPending} onClick={() => publish.mutate({})}>
              {t(isKept ? firstTry : "banner.retry")}
            </Button>
          </Editing>
        )}
      </div>
      <ErrorNote error={publish.error ?? ready.error} />
    </div>
  );
}

/** Where the work is now. */
function Whereabouts(): ReactNode {
  const { t } = useTranslation("runs");
  const { run, state } = useRun();
  const { publication, pullRequest } = run;
  if (publication?.status === "publishing") {
    return (
      <p className="flex items-center gap-2">
        <Spinner /> {t("feed.doing.publishing")}
      </p>
    );
  }
  const kept = run.status === "succeeded" && !isGateOpen(state) ? "result.unapproved" : "result.kept";
  const unpublished = state.takenOverBy.length > 0 ? "result.carried" : kept;
  return (
    <>
      {state.pushed ? (
        <p className="flex flex-wrap items-center gap-1.5">
          <GitBranch className="size-4" />
          <code className="text-ink text-xs">{state.pushed.branch}</code>
          {pullRequest && <span>#{pullRequest.number}</span>}
          {pullRequest?.draft && <Badge>{t("result.draft")}</Badge>}
        </p>
      ) : (
        publication?.status !== "published" && run.changes.files > 0 && <p>{t(unpublished)}</p>
      )}
      {run.changes.files === 0 && !state.workspace?.merge && <p>{t("result.unchanged")}</p>}
      {/* While the run needs someone, the banner gives the reason. */}
      {!run.needsYou && publication?.reason && (
        <p className="text-amber">{serverWords(publication.reason, publication)}</p>
      )}
    </>
  );
}
