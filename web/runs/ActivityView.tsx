import { ArrowDown } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { CallRef } from "../../src/protocol/run/writes.ts";
import { Button } from "../ui/Button.tsx";
import { Loading } from "../ui/Spinner.tsx";
import { FeedEnd } from "./feed/FeedEnd.tsx";
import { FeedRow } from "./feed/FeedRow.tsx";
import { FoldRow } from "./feed/FoldRow.tsx";
import { feedOf, keyOf, unfold } from "./feed/items.ts";
import { PayloadDialog } from "./feed/PayloadDialog.tsx";
import { useFeedScroll, wasLeftBefore } from "./feed/useFeedScroll.ts";
import { useGradually } from "./feed/useGradually.ts";
import { useRun } from "./RunContext.tsx";

interface ActivityProps {
  /** The reader came for the diff beside it, which must not wait for the feed's rows. */
  isAside: boolean;
}

export function ActivityView({ isAside }: ActivityProps): ReactNode {
  const { run, events, isWhole } = useRun();
  // A reader who comes back to an early row waits for it to load, and does not lose the place.
  return !isWhole && wasLeftBefore(run.id, events[0]?.seq ?? 0) ? <Loading /> : <Feed isAside={isAside} />;
}

function Feed({ isAside }: ActivityProps): ReactNode {
  const { t } = useTranslation("runs");
  const { run, events } = useRun();
  const [openFolds, setOpenFolds] = useState<number[]>([]);
  const items = useMemo(() => unfold(feedOf(events), openFolds), [events, openFolds]);
  const { scroller, content, list, following, jumpToEnd, stayFor, onKeyDown } = useFeedScroll(run.id, items);
  const drawn = useGradually(list.getVirtualItems(), isAside);
  const [payloadOf, setPayloadOf] = useState<CallRef>();

  function toggle(seq: number): void {
    stayFor(() =>
      setOpenFolds(openFolds.includes(seq) ? openFolds.filter((each) => each !== seq) : [...openFolds, seq]),
    );
  }

  return (
    <div className="@container relative min-h-0 flex-1">
      <section
        ref={scroller}
        aria-label={t("tabs.activity")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the arrow keys
        tabIndex={0}
        onKeyDown={onKeyDown}
        className="absolute inset-0 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <div ref={content} className="px-4 pb-4">
          <ol className="relative" style={{ height: list.getTotalSize() }}>
            {drawn.map(({ index, start }) => {
              const item = items[index];
              return (
                item && (
                  <li
                    key={keyOf(item)}
                    ref={list.measureElement}
                    data-index={index}
                    aria-posinset={index + 1}
                    aria-setsize={items.length}
                    className="absolute inset-x-0"
                    style={{ top: start }}
                  >
                    {item.kind === "fold" ? (
                      <FoldRow
                        fold={item}
                        isOpen={openFolds.includes(item.seq)}
                        onToggle={() => toggle(item.seq)}
                      />
                    ) : (
                      <FeedRow
                        item={item}
                        isOutsideAgent={run.agent !== undefined}
                        onShowPayload={run.contentsExpiredAt ? undefined : setPayloadOf}
                      />
                    )}
                  </li>
                )
              );
            })}
          </ol>
          <FeedEnd />
        </div>
      </section>
      {!following && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2">
          <Button size="sm" onClick={jumpToEnd}>
            <ArrowDown />
            {t("feed.latest")}
          </Button>
        </div>
      )}
      {payloadOf && <PayloadDialog runId={run.id} call={payloadOf} onClose={() => setPayloadOf(undefined)} />}
    </div>
  );
}
