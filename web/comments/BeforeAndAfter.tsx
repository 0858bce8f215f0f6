import { type ChangeObject, diffWordsWithSpace } from "diff";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { Evidence } from "../../src/protocol/run/comments.ts";
import { visible } from "../changes/visible.ts";
import { cx } from "../ui/cx.ts";

const SHOWN_CHARS = 500;
/** Beyond this the lines were replaced, not edited, and emphasis would be noise. */
const WORD_EDITS = 20;

const SIDES = [
  { name: "before", row: "bg-removed-soft", label: "text-removed", mark: "bg-removed/20" },
  { name: "after", row: "bg-added-soft", label: "text-added", mark: "bg-added/20" },
] as const;

/** The commented lines on either side of the write that changed them, or of a suggestion. */
export function BeforeAndAfter({
  evidence,
  isSuggested,
}: {
  evidence: Pick<Evidence, "before" | "after">;
  isSuggested?: boolean;
}): ReactNode {
  const { t } = useTranslation("comments");
  const words = useMemo(() => wordsOf(evidence), [evidence]);
  return (
    <dl className="overflow-hidden rounded-md border text-xs leading-5">
      {SIDES.map(({ name, row, label, mark }) => (
        <div key={name} className={cx("flex gap-2 px-2 py-0.5", row)}>
          <dt className={cx("w-11 shrink-0 select-none", label)}>{t(`evidence.${name}`)}</dt>
          <dd className="min-w-0 flex-1">
            {evidence[name].length === 0 && (
              <em className="text-ink-muted">
                {t(isSuggested ? "suggestion.removes" : `evidence.nothing.${name}`)}
              </em>
            )}
            <p className="wrap-anywhere whitespace-pre-wrap font-mono [tab-size:4]">
              {[...words[name].entries()].map(([index, { value, added, removed }]) => (
                <span key={index} className={cx((added || removed) && mark)}>
                  {value.split("\n").map(visible).join("\n")}
                </span>
              ))}
            </p>
          </dd>
        </div>
      ))}
    </dl>
  );
}

type Words = Partial<ChangeObject<string>> & { value: string };

function wordsOf(lines: Pick<Evidence, "before" | "after">): Record<"before" | "after", Words[]> {
  const [before = "", after = ""] = SIDES.map(({ name }) =>
    lines[name].map((line) => clip(line, SHOWN_CHARS)).join("\n"),
  );
  const parts = before && after && diffWordsWithSpace(before, after, { maxEditLength: WORD_EDITS });
  if (!parts) return { before: [{ value: before }], after: [{ value: after }] };
  return { before: parts.filter(({ added }) => !added), after: parts.filter(({ removed }) => !removed) };
}
