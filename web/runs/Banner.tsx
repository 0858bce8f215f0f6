import { ClipboardList, type LucideIcon, MessageCircleQuestion, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Wait } from "../../src/protocol/run.ts";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { formatDuration } from "../ui/format.ts";
import { useNow } from "../ui/useNow.ts";
import { useRun } from "./RunContext.tsx";
import { useRunCommand } from "./useRunCommand.ts";

export function WaitBanner({ wait, onJump }: { wait: Wait; onJump(): void }): ReactNode {
  const { t } = useTranslation("runs");
  const { waitLimitSeconds } = useRun().state.created.profile;
  const extend = useRunCommand("extend");
  const left = formatDuration(Date.parse(wait.until) - useNow(1_000));
  return (
    <Banner
      icon={wait.for === "plan" ? ClipboardList : MessageCircleQuestion}
      title={t(`needs.${wait.for}`)}
      error={extend.error}
    >
      <span
        role="timer"
        aria-live="off"
        title={t(`banner.${wait.for}.expiry`)}
        className="text-xs tabular-nums max-sm:mr-auto"
      >
        {t("banner.left", { left })}
      </span>
      <Button
        size="sm"
        title={t("banner.extendHint", { time: formatDuration(waitLimitSeconds * 1_000) })}
        loading={extend.isPending}
        onClick={() => extend.mutate({})}
      >
        {t("banner.extend")}
      </Button>
      <Button size="sm" onClick={onJump}>
        {t(`banner.${wait.for}.jump`)}
      </Button>
    </Banner>
  );
}

export function NotPublishedBanner(): ReactNode {
  const { t } = useTranslation("runs");
  const { publication } = useRun().run;
  const publish = useRunCommand("publish");
  return (
    <Banner
      icon={TriangleAlert}
      title={t("needs.not_published")}
      detail={publication?.reason}
      error={publish.error}
    >
      <Button size="sm" loading={publish.isPending} onClick={() => publish.mutate({})}>
        {t("banner.retry")}
      </Button>
    </Banner>
  );
}

interface BannerProps {
  icon: LucideIcon;
  title: string;
  detail?: string;
  error: unknown;
  children: ReactNode;
}

function Banner({ icon: Icon, title, detail, error, children }: BannerProps): ReactNode {
  return (
    <section
      aria-label={title}
      className="space-y-1.5 rounded-lg border border-amber-line bg-amber-soft px-3 py-1.5 text-amber"
    >
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Icon className="size-4 shrink-0" />
        <h2 className="grow font-medium">{title}</h2>
        <div className="flex grow items-center justify-end gap-2">{children}</div>
      </div>
      {detail && (
        <p className="wrap-anywhere max-h-28 overflow-y-auto whitespace-pre-wrap pb-1 text-ink">{detail}</p>
      )}
      <ErrorNote error={error} />
    </section>
  );
}
