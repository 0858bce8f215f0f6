import { useMatch, useNavigate } from "@tanstack/react-router";
import { ChevronDown, PanelRightClose, PanelRightOpen } from "lucide-react";
import { type ReactNode, useRef, useState, useSyncExternalStore } from "react";
import { useTranslation } from "react-i18next";
import { useLastScope } from "../changes/address.ts";
import { ChangesView } from "../changes/ChangesView.tsx";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { IconButton } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { Editing, ReadOnlyNote, useReadOnly } from "../ui/read-only.tsx";
import { stored } from "../ui/storage.ts";
import { ActivityView } from "./ActivityView.tsx";
import { HoldBanner, NotPublishedBanner, WaitBanner } from "./Banner.tsx";
import { Decision, useDecision } from "./Decision.tsx";
import { useRun } from "./RunContext.tsx";
import { RunFacts } from "./RunFacts.tsx";
import { RunHeader } from "./RunHeader.tsx";
import { RunTabs } from "./RunTabs.tsx";
import { SteeringBox } from "./SteeringBox.tsx";
import { Unsent } from "./unsent/Unsent.tsx";
import { focusView, useFocusKeeper } from "./useFocusKeeper.ts";
import { WorkLinks } from "./WorkLinks.tsx";

const WIDE = matchMedia("(min-width: 75rem)");
const storedLayout = stored("localStorage", "run-layout");

function watchWidth(onChange: () => void): () => void {
  WIDE.addEventListener("change", onChange);
  return () => WIDE.removeEventListener("change", onChange);
}

/**
 * Activity beside Changes where there is room, and otherwise the one that the address names.
 * Whatever arrives takes its room from below the diff, so that the reader's lines stay where they are.
 */
export function RunLayout({ reconnecting }: { reconnecting: boolean }): ReactNode {
  const { t } = useTranslation(["runs", "people"]);
  const { run, state } = useRun();
  const isReadOnly = useReadOnly();
  const navigate = useNavigate({ from: "/runs/$runId" });
  const page = useRef<HTMLDivElement>(null);
  useFocusKeeper(page);

  const isWide = useSyncExternalStore(watchWidth, () => WIDE.matches);
  const [wantsTabs, setWantsTabs] = useState(storedLayout.read() === "tabs");
  const isBeside = isWide && !wantsTabs;
  const onChanges =
    useMatch({ from: "/runs/$runId/changes", shouldThrow: false, select: () => true }) ?? false;
  const scope = useLastScope(onChanges);
  const hasChanges = isBeside || onChanges;
  const hasFeed = isBeside || !onChanges;
  const decision = useDecision({ isBeside, onChanges });
  const isDocked = isBeside && decision.isShown;
  const isInline = !isBeside && decision.isShown;
  const hasFiles = state.writes.length > 0;

  useShortcuts({
    activity: async () => {
      if (!hasFeed) await navigate({ to: "/runs/$runId" });
      focusView("activity");
    },
    changes: async () => {
      if (!onChanges) await navigate({ to: "/runs/$runId/changes", search: isBeside ? {} : scope });
      focusView("changes");
    },
    needsYou: run.needsYou !== undefined && decision.show,
  });

  function toggleLayout(): void {
    storedLayout.write(wantsTabs ? "" : "tabs");
    setWantsTabs(!wantsTabs);
    if (!wantsTabs) void navigate({ to: "/runs/$runId/changes", search: true });
  }

  const waitBanner = state.wait && (
    <WaitBanner key={state.wait.since} wait={state.wait} isShown={decision.isShown} onJump={decision.show} />
  );
  const tools = (
    <>
      <WorkLinks compact />
      {isWide && (
        <IconButton size="sm" label={t(isBeside ? "layout.tabs" : "layout.beside")} onClick={toggleLayout}>
          {isBeside ? <PanelRightClose /> : <PanelRightOpen />}
        </IconButton>
      )}
    </>
  );

  return (
    // With a decision on show, or above a phone's keyboard, there is no room to share out, so the whole page scrolls.
    <div ref={page} className="min-h-0 flex-1 scroll-pb-24 overflow-y-auto">
      <div className={cx("flex flex-col", isInline ? "min-h-full" : "h-full [@media(height<32rem)]:h-160")}>
        <RunHeader reconnecting={reconnecting} isWide={isWide}>
          <div aria-live="polite">{waitBanner}</div>
          {tools}
        </RunHeader>
        {!isBeside && <RunTabs scope={scope}>{!isWide && tools}</RunTabs>}
        <div className={cx("flex min-h-0 flex-1", isBeside ? "border-t" : "flex-col")}>
          {hasChanges && (
            <div className="flex min-h-0 min-w-0 flex-1 flex-col-reverse">
              {isDocked && (
                <div
                  className={cx(
                    "flex min-h-0 bg-surface-sunken",
                    hasFiles ? "max-h-2/3 border-amber-line border-t-2" : "flex-1",
                  )}
                >
                  <div className="min-w-0 flex-1 scroll-pb-24 overflow-y-auto *:my-3 *:ml-4">
                    <Decision />
                  </div>
                  <IconButton
                    size="sm"
                    label={t("layout.hide")}
                    className="mx-1.5 mt-4"
                    onClick={decision.hide}
                  >
                    <ChevronDown />
                  </IconButton>
                </div>
              )}
              <div
                data-view="changes"
                hidden={isDocked && !hasFiles}
                className="flex min-h-0 flex-1 flex-col overflow-hidden"
              >
                <ChangesView />
              </div>
            </div>
          )}
          <div
            className={cx(
              "flex min-h-0 flex-col",
              isBeside ? "w-[clamp(22rem,28vw,32rem)] border-l" : hasFeed && "flex-1",
            )}
          >
            {!isWide && hasFeed && (
              <div className="h-8 pointer-coarse:h-11 shrink-0 border-b px-4">
                <RunFacts />
              </div>
            )}
            <div aria-live="polite" className="shrink-0 px-4 *:my-2">
              {!isWide && waitBanner}
              {state.hold && <HoldBanner hold={state.hold} />}
              {run.needsYou?.reason === "not_published" && <NotPublishedBanner />}
            </div>
            {isInline && (
              <div className={cx("border-b px-4 pb-3", isWide && "pt-3")}>
                <Decision />
              </div>
            )}
            {hasFeed && (
              <div
                data-view="activity"
                className={cx("flex flex-1 flex-col", isInline ? "min-h-60" : "min-h-24")}
              >
                <ActivityView isAside={onChanges} />
              </div>
            )}
            <Editing>
              <div className="max-h-[45dvh] shrink-0 overflow-y-auto px-4 *:my-2">
                <Unsent />
              </div>
            </Editing>
            {isReadOnly ? (
              <ReadOnlyNote className="shrink-0 border-t px-4 py-2.5">
                {t(state.contentsExpiredAt ? "expired" : "people:readOnly.run")}
              </ReadOnlyNote>
            ) : (
              <SteeringBox showLatest={!hasFeed} />
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
