import { Link } from "@tanstack/react-router";
import { Ban, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FileHistory } from "../../src/protocol/run/changes.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { serverWords } from "../messages/server-words.ts";
import { cx } from "../ui/cx.ts";
import { TO_CHANGES } from "./address.ts";
import type { Shown } from "./shown.ts";
import { visible } from "./visible.ts";

const LOOKS = {
  fact: { Icon: Info, colours: "text-ink-muted" },
  warning: { Icon: TriangleAlert, colours: "bg-amber-soft text-amber" },
  blocked: { Icon: Ban, colours: "bg-removed-soft text-removed" },
};

/** What the lines of a diff cannot say: the rules that were broken, what made it, a move, or why there are no lines. */
export function Notices({ shown: { entry, diff } }: { shown: Shown }): ReactNode {
  const { t } = useTranslation("changes");
  const { path, from, before, after, writes, edit, history } = entry;
  const isModeChanged = before && after && before.mode !== after.mode;
  const whyNoLines = (): string | undefined => {
    if (diff.omitted === "binary") return diff.images ? undefined : t("notice.binary");
    if (diff.omitted || diff.sections.length > 0 || diff.unseen) return undefined;
    if (!after && !before && writes.length === 0)
      return diff.lines?.length ? undefined : t("notice.emptyFile");
    if (before?.hash !== after?.hash)
      return t(before && after ? "notice.nothingVisible" : "notice.emptyFile");
    return t(edit || from || isModeChanged ? "notice.sameLines" : "notice.cancelledOut");
  };
  const scope = writes.length > 1 ? "some" : "all";
  const origins = writes.flatMap(({ cause, command = "", blocked }) =>
    (cause === "carried" || cause === "command") && (edit || !blocked)
      ? t(`notice.${cause}.${scope}`, { command: visible(command.trim().replace(/\s*\n\s*/g, " ↵ ")) })
      : [],
  );
  const facts = [
    ...new Set(origins),
    from && t("notice.moved", { from: visible(from), to: visible(path) }),
    isModeChanged && t(`notice.mode.${after.mode}`, { before: before.mode }),
    ...(diff.unseen ?? []).map((change) => t(`notice.${change}`)),
    whyNoLines(),
  ].filter((fact) => typeof fact === "string");

  return (
    <>
      {writes
        .filter(({ blocked, findings }) => blocked || findings.length > 0)
        .map(
          (write) =>
            history && (
              <Findings
                key={write.id}
                file={history}
                write={write}
                isShown={write === edit || history.writes.length === 1}
              />
            ),
        )}
      {facts.map((fact) => (
        <Notice key={fact} look="fact">
          {fact}
        </Notice>
      ))}
    </>
  );
}

function Findings({
  file,
  write,
  isShown,
}: {
  file: FileHistory;
  write: Write;
  isShown: boolean;
}): ReactNode {
  const { t } = useTranslation("changes");
  const look = write.blocked ? "blocked" : "warning";
  return (
    <Notice look={look}>
      {isShown ? (
        <p className="font-medium">{t(`notice.${look}`)}</p>
      ) : (
        <Link
          {...TO_CHANGES}
          search={{ file: file.path, write: write.id }}
          className="pointer-coarse:-my-3 pointer-coarse:inline-block pointer-coarse:py-3 font-medium underline underline-offset-2"
        >
          {t(`notice.${look}Edit`, { edit: file.writes.indexOf(write) + 1 })}
        </Link>
      )}
      {write.findings.map((finding) => (
        <p key={`${finding.rule}:${finding.line}:${finding.message}`} className="text-ink">
          <span className="font-medium">{finding.rule}</span>
          {finding.line !== undefined && `, ${t("notice.line", { line: finding.line })}`}:{" "}
          {serverWords(finding.message, finding)}
        </p>
      ))}
    </Notice>
  );
}

function Notice({ look, children }: { look: keyof typeof LOOKS; children: ReactNode }): ReactNode {
  const { Icon, colours } = LOOKS[look];
  return (
    <div role="note" className={cx("flex gap-2 border-b px-3 py-1.5 text-[0.8125rem]", colours)}>
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0">{children}</div>
    </div>
  );
}
