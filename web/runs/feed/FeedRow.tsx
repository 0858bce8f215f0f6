import { Braces } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CallRef } from "../../../src/protocol/run/writes.ts";
import { cx } from "../../ui/cx.ts";
import { formatDateTime } from "../../ui/format.ts";
import { RewindButton } from "../rewind/RewindButton.tsx";
import { Content } from "./Content.tsx";
import { iconOf } from "./icons.tsx";
import type { FeedItem } from "./items.ts";
import { Row, RowAction } from "./Row.tsx";

interface FeedRowProps {
  item: FeedItem;
  isOutsideAgent: boolean;
  /** Absent once the run's contents have expired. */
  onShowPayload?(call: CallRef): void;
}

/** It is told what it needs of the run, since whatever reads the run is drawn again with every batch of events. */
export const FeedRow = memo(function FeedRow({
  item,
  isOutsideAgent,
  onShowPayload,
}: FeedRowProps): ReactNode {
  const { t } = useTranslation("runs");
  const call = item.kind === "write" ? item.write.call : "call" in item ? item.call : undefined;
  const isOfWrites = item.kind === "write" || (item.kind === "line" && item.says.key === "changedMore");
  // An outside agent's writes are found in its folder, and belong to no one call.
  const hasPayload = call && onShowPayload && !(isOfWrites && isOutsideAgent);
  const aside = (
    <>
      {item.kind === "write" && !item.abandoned && <RewindButton inRow write={item.write} />}
      {hasPayload && (
        <RowAction label={t("feed.payload.show")} onClick={() => onShowPayload(call)}>
          <Braces />
        </RowAction>
      )}
      <time
        dateTime={item.at}
        title={formatDateTime(item.at)}
        className="ml-1 whitespace-nowrap tabular-nums @max-2xl:hidden"
      >
        {formatDateTime(item.at, { dateStyle: undefined })}
      </time>
    </>
  );
  return (
    <div
      className={cx(
        item.abandoned &&
          "ml-4.5 border-line-strong border-l border-dashed text-ink-muted grayscale @max-2xl:pl-3",
      )}
    >
      <Row icon={iconOf(item)} aside={aside}>
        <Content item={item} />
      </Row>
    </div>
  );
});
