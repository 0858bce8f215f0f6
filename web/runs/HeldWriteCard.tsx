import { ArrowRight, ChevronRight } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { DecideHeldWrite } from "../../src/protocol/api/commands.ts";
import { pathsOf, statusOf } from "../../src/protocol/run/changes.ts";
import type { Hold } from "../../src/protocol/run/progress.ts";
import type { HeldWrite } from "../../src/protocol/run/state.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { Counts, FilePath, StatusLabel } from "../changes/FileLabels.tsx";
import { visible } from "../changes/visible.ts";
import { WriteDiff } from "../changes/WriteDiff.tsx";
import { Paths } from "../plan/Paths.tsx";
import { removedStepsListing } from "../plan/shared-paths.ts";
import { Button } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Editing } from "../ui/read-only.tsx";
import { useRun } from "./RunContext.tsx";
import { useJustAppeared } from "./useJustAppeared.ts";
import { useRunCommand } from "./useRunCommand.ts";

const DECISIONS = ["refuse", "add_to_plan", "allow"] as const;

/** Writes that the plan does not permit: why they are held, what they would do, and the three ways on. */
export default function HeldWriteCard({ held }: { held: HeldWrite }): ReactNode {
  const { t } = useTranslation("runs");
  const { plan } = useRun().state;
  const { write, writes, holds } = held;
  const id = useId();
  const decide = useRunCommand("held-write");
  const isTooSoon = useJustAppeared();
  const sent = decide.isPending || decide.isSuccess ? decide.variables.decision : undefined;
  const current = write.step === undefined ? undefined : plan?.steps[write.step - 1];
  const holdsOf = (each: Write): Hold[] => holds.filter(({ path }) => pathsOf(each).includes(path));
  // A folder or glob that is asked about stays so, whatever happens to one file in it.
  const addsPaths =
    plan?.steps.some(({ paths }) => paths?.length) &&
    holds.some(({ path }) => !plan.askBefore?.includes(path));
  const step = write.step ?? plan?.steps.length;
  const hints: Record<DecideHeldWrite["decision"], string> = {
    refuse: t("held.hints.refuse", { count: writes.length }),
    add_to_plan: addsPaths
      ? t("held.hints.addPath", { step, count: holds.length })
      : t("held.hints.stopAsking", { count: writes.length }),
    allow: t("held.hints.allow"),
  };

  return (
    <section aria-label={t("held.title")} className="rounded-lg border bg-surface-raised">
      <header className="space-y-1 px-3 py-2">
        <h2 className="font-medium">{t("held.heading", { count: writes.length })}</h2>
        {current && (
          <p className="wrap-anywhere text-ink-muted text-xs">
            {t("held.duringStep", { step, title: current.title })} <Paths paths={current.paths} />
          </p>
        )}
      </header>
      {writes
        .toSorted((a, b) => Math.sign(holdsOf(b).length) - Math.sign(holdsOf(a).length))
        .map((each) => (
          <HeldFile
            key={each.id}
            write={each}
            holds={holdsOf(each)}
            isAlone={writes.length === 1}
            startsOpen={each.id === write.id}
          />
        ))}
      <Editing>
        <footer className="sticky bottom-0 z-20 space-y-2 rounded-b-lg border-t bg-surface-raised px-3 py-2">
          <ErrorNote error={decide.error} />
          <div className="ml-auto grid max-w-2xl grid-cols-3 gap-2">
            {DECISIONS.map((decision) => (
              <div key={decision} className="flex flex-col gap-1">
                <Button
                  variant={decision === "allow" ? "primary" : decision === "refuse" ? "danger" : "secondary"}
                  className="max-sm:px-1 max-sm:text-xs"
                  aria-describedby={`${id}-${decision}`}
                  loading={sent === decision}
                  disabled={sent !== undefined && sent !== decision}
                  aria-disabled={isTooSoon || sent !== undefined}
                  onClick={() => isTooSoon || decide.mutate({ id: write.id, decision })}
                >
                  {t(`held.decisions.${decision}`)}
                </Button>
                <p id={`${id}-${decision}`} className="text-center text-ink-muted text-xs">
                  {hints[decision]}
                </p>
              </div>
            ))}
          </div>
        </footer>
      </Editing>
    </section>
  );
}

const HEADING = "flex h-9 items-center gap-2 px-3 font-medium";

interface HeldFileProps {
  write: Write;
  /** With none, the plan permits this file, which waits only for the others. */
  holds: readonly Hold[];
  isAlone: boolean;
  startsOpen: boolean;
}

function HeldFile({ write, holds, isAlone, startsOpen }: HeldFileProps): ReactNode {
  const { t } = useTranslation("runs");
  const { plan } = useRun().state;
  const [open, setOpen] = useState(startsOpen);
  const name = (
    <>
      {write.from && (
        <>
          <FilePath path={write.from} />
          <ArrowRight role="img" aria-label={t("held.movedTo")} className="size-3.5 shrink-0" />
        </>
      )}
      <FilePath path={write.path} />
      <StatusLabel status={statusOf({ ...write, writes: [] })} />
      <Counts {...write} />
    </>
  );
  return (
    <div className="border-t">
      {isAlone ? (
        <h3 className={HEADING}>{name}</h3>
      ) : (
        <h3>
          <button
            type="button"
            aria-expanded={open}
            className={cx(HEADING, "pointer-coarse:h-11 w-full -outline-offset-2")}
            onClick={() => setOpen(!open)}
          >
            <ChevronRight className={cx("size-4 shrink-0 text-ink-muted", open && "rotate-90")} />
            {name}
          </button>
        </h3>
      )}
      {holds.map(({ path, reason }) => {
        const [removed] = removedStepsListing(plan?.removed ?? [], path);
        return (
          <p key={path} className="wrap-anywhere px-3 pb-2">
            {t(`held.why.${reason}`, { path: visible(path) })}{" "}
            {removed && <span className="text-amber">{t("held.removedStep", { title: removed.title })}</span>}
          </p>
        );
      })}
      {open && (
        <div className="flex max-h-[40dvh] flex-col border-t">
          <WriteDiff write={write} />
        </div>
      )}
    </div>
  );
}
