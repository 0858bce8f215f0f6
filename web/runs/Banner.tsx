import {
  ClipboardList,
  Hand,
  type LucideIcon,
  MessageCircleQuestion,
  Pause,
  ShieldAlert,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { EventOf } from "../../src/protocol/run/events.ts";
import type { Wait } from "../../src/protocol/run/progress.ts";
import { unpublishedReasonOf } from "../run-list/run-words.ts";
import { Button } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { formatDuration } from "../ui/format.ts";
import { Editing, useReadOnly } from "../ui/read-only.tsx";
import { useNow } from "../ui/useNow.ts";
import { Explained } from "./Explained.tsx";
import { useRun } from "./RunContext.tsx";
import { RunLink } from "./RunLink.tsx";
import { useElementNames } from "./useElementNames.ts";
import { useRunCommand } from "./useRunCommand.ts";

const ICONS = { plan: ClipboardList, question: MessageCircleQuestion, write: ShieldAlert, pause: Pause };

interface WaitBannerProps {
  wait: Wait;
  /** Whether its card is on show. A phone has room for one button: the way there, and then Extend. */
  isShown: boolean;
  onJump(): void;
}

/** A pause has no card to jump to: Resume is in the header, where Pause was. */
export function WaitBanner({ wait, isShown, onJump }: WaitBannerProps): ReactNode {
  const { t } = useTranslation(["runs", "run-list"]);
  const isReadOnly = useReadOnly();
  const { created, pausedBy } = useRun().state;
  const { waitLimitSeconds } = created.profile;
  const extend = useRunCommand("extend");
  const left = formatDuration(Date.parse(wait.until) - useNow(1_000));
  return (
    <Banner
      icon={ICONS[wait.for]}
      title={
        wait.for === "pause"
          ? t("banner.pause.title", { name: pausedBy?.name })
          : t(`${isReadOnly ? "run-list:awaits" : "needs"}.${wait.for}`)
      }
      error={extend.error}
    >
      <Explained lines={[t(`banner.${wait.for}.expiry`)]}>
        <span role="timer" aria-live="off">
          {t("banner.left", { left })}
        </span>
      </Explained>
      <Editing>
        <Button
          size="sm"
          className={cx(!isShown && wait.for !== "pause" && "max-sm:hidden")}
          title={t("banner.extendHint", { time: formatDuration(waitLimitSeconds * 1_000) })}
          loading={extend.isPending}
          onClick={() => extend.mutate({})}
        >
          {t("banner.extend")}
        </Button>
      </Editing>
      {wait.for !== "pause" && (
        <Button size="sm" className={cx(isShown && "max-sm:hidden")} onClick={onJump}>
          {t(isReadOnly ? "banner.view" : `banner.${wait.for}.jump`)}
        </Button>
      )}
    </Banner>
  );
}

/** The start gate: why the run has not started, and the choice to start it all the same. */
export function HoldBanner({ hold: { overlaps } }: { hold: EventOf<"held"> }): ReactNode {
  const { t } = useTranslation("runs");
  const start = useRunCommand("approve");
  const nameOf = useElementNames();
  const elementsOf = (id: string): string[] =>
    overlaps.filter(({ runId }) => runId === id).map(({ element }) => nameOf(element));
  const why = (
    <>
      <p>{t(overlaps.length > 0 ? "hold.overlap" : "hold.always")}</p>
      <ul>
        {[...new Set(overlaps.map(({ runId }) => runId))].map((runId) => (
          <li key={runId}>
            <RunLink runId={runId} /> {t("hold.leases", { elements: elementsOf(runId) })}
          </li>
        ))}
      </ul>
    </>
  );
  return (
    <Banner icon={Hand} title={t("needs.approval")} detail={why} error={start.error}>
      <Editing>
        <Button size="sm" variant="primary" loading={start.isPending} onClick={() => start.mutate({})}>
          {t("hold.start")}
        </Button>
      </Editing>
    </Banner>
  );
}

export function NotPublishedBanner(): ReactNode {
  const { t } = useTranslation("runs");
  const { run } = useRun();
  const publish = useRunCommand("publish");
  return (
    <Banner
      icon={TriangleAlert}
      title={t("needs.not_published")}
      detail={unpublishedReasonOf(run)}
      error={publish.error}
    >
      <Editing>
        <Button size="sm" loading={publish.isPending} onClick={() => publish.mutate({})}>
          {t("banner.retry")}
        </Button>
      </Editing>
    </Banner>
  );
}

interface BannerProps {
  icon: LucideIcon;
  title: string;
  detail?: ReactNode;
  error: unknown;
  children: ReactNode;
}

function Banner({ icon: Icon, title, detail, error, children }: BannerProps): ReactNode {
  return (
    <section
      aria-label={title}
      data-banner
      tabIndex={-1}
      className="space-y-1.5 rounded-lg border border-amber-line bg-amber-soft py-0.5 pr-0.5 pl-3 text-amber"
    >
      <div className="flex min-h-7 items-center gap-2">
        <Icon className="size-4 shrink-0" />
        <h2 className="min-w-0 flex-1 font-medium leading-tight">{title}</h2>
        <div className="flex shrink-0 items-center gap-2">{children}</div>
      </div>
      {detail && (
        <div className="wrap-anywhere max-h-28 overflow-y-auto whitespace-pre-wrap pr-2.5 pb-2 text-ink">
          {detail}
        </div>
      )}
      <ErrorNote error={error} />
    </section>
  );
}
