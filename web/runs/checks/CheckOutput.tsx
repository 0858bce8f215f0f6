import { type ReactNode, use, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { CheckResult, CheckRun } from "../../../src/protocol/run/checks.ts";
import type { Printed } from "../../../src/protocol/run/output.ts";
import { failsOnBase, outputId } from "../../../src/protocol/run/state.ts";
import { useResource } from "../../api/queries.ts";
import { Output } from "../../checks/Output.tsx";
import { RefusedHosts } from "../../checks/RefusedHosts.tsx";
import { serverWords } from "../../messages/server-words.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { formatDuration } from "../../ui/format.ts";
import { Loading } from "../../ui/Spinner.tsx";
import { StreamingTextContext, useRun } from "../RunContext.tsx";
import { streamingOutputId } from "../stream.ts";
import { useStanding } from "./CheckBadge.tsx";
import { HiddenFiles } from "./HiddenFiles.tsx";

const BLOCKS = /(?:[^\n]*\n){1,200}|[^\n]+/g;

/** What a check printed, or is printing. `folded` keeps a finished one to a line until it is asked for. */
export function CheckOutput({ check, folded }: { check: CheckRun; folded: boolean }): ReactNode {
  const { t } = useTranslation("runs");
  const { projectId } = useRun().run;
  const standing = useStanding(check);
  if (standing === "running") return <StreamingOutput check={check} />;
  if (standing === "queued") return <p className="text-ink-muted text-xs">{t("checks.queuedHint")}</p>;
  if (!check.result) return <p className="text-ink-muted text-xs">{t("checks.noResult")}</p>;
  const { exitCode, durationMs, refusedHosts } = check.result;
  const facts = [
    t("checks.output"),
    formatDuration(Math.max(durationMs, 1_000)),
    exitCode && t("checks.exitCode", { exitCode }),
  ];
  return (
    <>
      <details open={!folded} className="space-y-1">
        <summary className="w-fit text-ink-muted text-xs">{facts.filter(Boolean).join(" · ")}</summary>
        <PrintedOutput name={check.name} printed={check.result} />
        <Causes result={check.result} />
      </details>
      {refusedHosts && <RefusedHosts projectId={projectId} hosts={refusedHosts} />}
    </>
  );
}

/** What is known beside the output. */
function Causes({ result }: { result: CheckResult }): ReactNode {
  const { t } = useTranslation("runs");
  const { projectId } = useRun().run;
  const { dependencies, hidden, onBase } = result;
  const commit = onBase?.commit.slice(0, 7);
  return (
    <div className="wrap-anywhere space-y-0.5 text-ink-muted text-xs">
      {onBase && <p>{t(failsOnBase(result) ? "checks.failsOnBase" : "checks.passesOnBase", { commit })}</p>}
      {dependencies && dependencies.from !== "none" && (
        <p>{t(`checks.dependencies.${dependencies.from}`, { paths: dependencies.paths?.join(", ") })}</p>
      )}
      {hidden && <HiddenFiles projectId={projectId} hidden={hidden} />}
    </div>
  );
}

/** The end of an output, and all of it for the asking. */
function PrintedOutput({ name, printed }: { name: string; printed: Printed }): ReactNode {
  const { t } = useTranslation("runs");
  const [isWanted, setWanted] = useState(false);
  const path = `/runs/${useRun().run.id}/outputs/${outputId(printed.whole?.hash ?? "")}`;
  const { data, error, isFetching, refetch } = useResource<{ text: string }>(path, {
    enabled: isWanted,
    staleTime: Infinity,
  });
  const end = serverWords(printed.output, printed);
  if (!printed.whole?.linesCut) return <Output name={name} text={end} />;
  return (
    <>
      <Output name={name} text={end} />
      <p className="flex items-center gap-2 text-ink-muted text-xs">
        {t("checks.cut")}
        <Button size="sm" aria-haspopup="dialog" onClick={() => setWanted(true)}>
          {t("checks.showWhole")}
        </Button>
      </p>
      <Dialog open={isWanted} onOpenChange={setWanted} title={t("checks.outputOf", { name })}>
        {isFetching && <Loading />}
        <ErrorNote error={error} onRetry={refetch} />
        {data && <WholeOutput text={data.text} />}
      </Dialog>
    </>
  );
}

/** In blocks that are laid out only when they come into view, since there may be megabytes. */
function WholeOutput({ text }: { text: string }): ReactNode {
  const blocks = useMemo(() => [...text.matchAll(BLOCKS)], [text]);
  return (
    <div className="rounded-md border bg-surface-sunken px-3 py-2">
      {blocks.map(({ 0: block, index }) => (
        <pre
          key={index}
          className="wrap-anywhere whitespace-pre-wrap text-xs [contain-intrinsic-size:auto_200lh] [content-visibility:auto]"
        >
          {block}
        </pre>
      ))}
    </div>
  );
}

function StreamingOutput({ check }: { check: CheckRun }): ReactNode {
  const { state, events } = useRun();
  const text = use(StreamingTextContext);
  return streamingOutputId(state, events) === check.id && <Output name={check.name} text={text} />;
}
