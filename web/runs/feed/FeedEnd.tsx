import { LoaderCircle } from "lucide-react";
import { type ReactNode, use, useDeferredValue } from "react";
import { useTranslation } from "react-i18next";
import { awaitsTurn, hasEnded } from "../../../src/protocol/run/state.ts";
import { Markdown } from "../../ui/Markdown.tsx";
import { Result } from "../Result.tsx";
import { StreamingTextContext, useRun } from "../RunContext.tsx";
import { streamingOutputId } from "../stream.ts";
import { Row } from "./Row.tsx";

/** Below the last item: what the agent is writing or doing now, or how the run ended. */
export function FeedEnd(): ReactNode {
  const { t } = useTranslation("runs");
  const { state, events } = useRun();
  const text = use(StreamingTextContext);
  // Parsing a long reply gives way to the reader's typing.
  const parsed = useDeferredValue(text);

  if (state.finish && hasEnded(state)) return <Result finish={state.finish} />;
  // The banner, or the last row, says what is happening.
  if (state.wait || state.hold || awaitsTurn(state) || streamingOutputId(state, events)) return null;
  const doing = state.finish ? "finishing" : state.status === "queued" ? "queued" : "working";
  return (
    <Row icon={<LoaderCircle className="motion-safe:animate-spin" />}>
      {text && parsed ? (
        <Markdown>{parsed}</Markdown>
      ) : (
        <p className="text-ink-muted">{t(`feed.doing.${doing}`)}</p>
      )}
    </Row>
  );
}
