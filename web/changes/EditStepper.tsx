import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FileHistory } from "../../src/protocol/run/changes.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { useGoTo } from "./address.ts";
import { Segment, Segments } from "./Segments.tsx";

/** Goes from one of a file's writes to another, or back to its whole change. */
export function EditStepper({
  history: { path, writes },
  edit,
}: {
  history: FileHistory;
  edit: Write;
}): ReactNode {
  const { t } = useTranslation("changes");
  const goTo = useGoTo();
  const index = writes.indexOf(edit);
  // Not `disabled`, which would drop the focus of someone who has keyed to the last edit.
  const arrow = (label: string, to: Write | undefined): ComponentProps<"button"> => ({
    "aria-label": label,
    title: label,
    "aria-disabled": !to,
    onClick: () => to && void goTo({ file: path, write: to.id }),
  });
  return (
    <Segments label={t("edits.label")}>
      <Segment onClick={() => void goTo({ file: path })}>{t("edits.all")}</Segment>
      <Segment {...arrow(t("edits.previous"), writes[index - 1])}>
        <ChevronLeft className="size-3.5" />
      </Segment>
      <span className="self-center font-medium text-xs tabular-nums">
        {t("edits.position", { edit: index + 1, edits: writes.length })}
      </span>
      <Segment {...arrow(t("edits.next"), writes[index + 1])}>
        <ChevronRight className="size-3.5" />
      </Segment>
    </Segments>
  );
}
