import { Sparkle } from "lucide-react";
import { type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { EventOf } from "../../src/protocol/run/events.ts";
import { isAbandoned } from "../../src/protocol/run/state.ts";
import { SteeringStatus } from "./Delivery.tsx";
import { StreamingTextContext, useRun } from "./RunContext.tsx";
import { streamingOutputId } from "./stream.ts";

/** For views without the feed: what the agent last said, and what became of the last message. It is always one line high. */
export function LatestWords(): ReactNode {
  const { t } = useTranslation("runs");
  const { state } = useRun();
  const words = useNarration();
  const message = state.steering.at(-1);
  return (
    <div className="flex h-5 items-center gap-4 text-ink-muted text-xs">
      {words && (
        <p
          role="note"
          aria-label={t("steer.latest")}
          title={words}
          className="flex min-w-0 flex-1 items-center gap-1.5"
        >
          <Sparkle className="size-3 shrink-0" />
          <span className="truncate">{words}</span>
        </p>
      )}
      {message && (
        <p className="ml-auto flex max-w-2/5 items-center gap-2">
          <span className="truncate">{message.text}</span>
          <SteeringStatus seq={message.seq} />
        </p>
      )}
    </div>
  );
}

/** The reply being written, or else the last one with words in it, less its commonest Markdown. */
function useNarration(): string {
  const { state, events } = useRun();
  const streaming = use(StreamingTextContext);
  const reply = events.findLast(
    (event): event is EventOf<"replied" | "said"> =>
      (event.type === "replied" || event.type === "said") &&
      event.text.trim() !== "" &&
      !isAbandoned(state, event.seq),
  );
  const text = streaming.trim() && !streamingOutputId(state, events) ? streaming : (reply?.text ?? "");
  return text.replace(/`|\*\*(?=\w)|(?<=[\w.:])\*\*/g, "");
}
