import { type MouseEvent, memo, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { DiffLine } from "../../src/protocol/run/diff.ts";
import type { Span } from "./paint.ts";
import { positionOf, type Shown, takesComments } from "./shown.ts";
import type { LineHandlers } from "./useCommenting.ts";
import { visible } from "./visible.ts";

/** Laying out a whole minified file as one wrapped line would stall the page. */
const SHOWN_CHARS = 2_000;
const HANG_CHARS = 16;
const SIGNS = { context: " ", added: "+", removed: "−" };

interface LineProps {
  shown: Shown;
  line: DiffLine;
  /** Its half of a split diff. */
  side?: "old" | "new";
  isTabStop: boolean;
  isInRange: boolean;
  /** Absent where lines take no comments. */
  handlers?: LineHandlers;
}

export const Line = memo(function Line({
  shown,
  line,
  side,
  isTabStop,
  isInRange,
  handlers,
}: LineProps): ReactNode {
  const { before, after } = shown.entry;
  const only = side ?? (before && after ? undefined : positionOf(line).side);
  // What wraps goes on from under the line's indent, and is not taken for a new line.
  const hang = Math.min(HANG_CHARS, line.text.search(/[^ ]|$/));
  const numbers = (
    <>
      {only !== "new" && <span data-number={line.oldLine} />}
      {only !== "old" && <span data-number={line.newLine} />}
    </>
  );
  const isTwin = side === "old" && line.kind === "context";
  const stop = { className: "gutter", tabIndex: isTwin ? undefined : isTabStop ? 0 : -1 };
  const choose = ({ shiftKey, nativeEvent }: MouseEvent): void => {
    const isTap = nativeEvent instanceof PointerEvent && nativeEvent.pointerType === "touch";
    handlers?.choose(shown, line, shiftKey ? "stretch" : isTap ? "stretchIfEmpty" : undefined);
  };
  return (
    <div
      className="line"
      data-kind={line.kind}
      data-in-range={isInRange || undefined}
      onPointerEnter={({ buttons }) => buttons === 1 && handlers?.dragOver(shown, line)}
    >
      {handlers && !isTwin && takesComments(shown, line) ? (
        <button
          type="button"
          {...stop}
          aria-label={handlers.nameOf(line)}
          onPointerDown={({ button, pointerType }) =>
            button === 0 && pointerType === "mouse" && handlers.press(shown, line)
          }
          onClick={choose}
        >
          {numbers}
        </button>
      ) : (
        <span {...stop}>{numbers}</span>
      )}
      <span className="sign">{SIGNS[line.kind]}</span>
      <code style={hang > 0 ? { paddingLeft: `${hang}ch`, textIndent: `${-hang}ch` } : undefined}>
        {line.text.length > SHOWN_CHARS ? <LongText text={line.text} /> : <Code spans={shown.paint(line)} />}
      </code>
    </div>
  );
});

/** Every edit brings its file's lines anew, and nearly all of them read as they did. */
const Code = memo(
  function Code({ spans }: { spans: Span[] }): ReactNode {
    return spans.map(({ text, kind, changed }, index) =>
      kind || changed ? (
        <span key={index} data-token={kind} className={changed ? "changed" : undefined}>
          {visible(text)}
        </span>
      ) : (
        visible(text)
      ),
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

function LongText({ text }: { text: string }): ReactNode {
  const { t } = useTranslation("changes");
  const [isWhole, setWhole] = useState(false);
  if (isWhole) return visible(text);
  return (
    <>
      {visible(clip(text, SHOWN_CHARS))}{" "}
      <button
        type="button"
        className="select-none font-sans text-accent underline"
        onClick={() => setWhole(true)}
      >
        {t("diff.restOfLine")}
      </button>
    </>
  );
}
