import { Download, LocateFixed, PanelLeft, Pilcrow } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { LineCounts } from "../../src/protocol/run/diff.ts";
import { API_ROOT } from "../api/client.ts";
import { OpenComments } from "../comments/OpenComments.tsx";
import { useRun } from "../runs/RunContext.tsx";
import { Button, buttonClass } from "../ui/Button.tsx";
import { Select } from "../ui/Field.tsx";
import { useAddress, useGoTo } from "./address.ts";
import type { Entry } from "./entries.ts";
import { Counts } from "./FileLabels.tsx";
import { Segment, Segments } from "./Segments.tsx";
import { hasBranch, scopeOf } from "./useScope.ts";
import type { SeenFiles } from "./useSeen.ts";

/** Something that is on or off. It is absent where it does not apply. */
type Toggle = readonly [isOn: boolean, set: (isOn: boolean) => void];

interface ToolbarProps {
  /** The scope's files. */
  entries: readonly Entry[];
  seenOf: SeenFiles["of"];
  tree: Toggle;
  whitespace: Toggle;
  split?: Toggle;
  follow?: Toggle;
}

const PRESSED = "aria-pressed:bg-accent-soft! aria-pressed:text-accent!";

export function Toolbar({ entries, seenOf, tree, whitespace, split, follow }: ToolbarProps): ReactNode {
  const { t } = useTranslation("changes");
  const { state } = useRun();
  const search = useAddress();
  const goTo = useGoTo();
  const scope = scopeOf(search);
  const marks = entries.flatMap((entry) => (entry.status !== "unchanged" && seenOf(entry)) || []);
  const [files, seen] = [marks.length, marks.filter((each) => each === "current").length];
  const totals = scope === "edit" ? undefined : totalsIn(entries);
  const toggle = ([isOn, set]: Toggle, label: string, icon: ReactNode, words: string): ReactNode => (
    <Button
      size="sm"
      variant="ghost"
      title={label}
      aria-pressed={isOn}
      className={PRESSED}
      onClick={() => set(!isOn)}
    >
      {icon}
      <span className={words}>{label}</span>
    </Button>
  );
  return (
    <div className="flex shrink-0 items-center gap-1 border-b px-1.5 not-pointer-coarse:py-1">
      <Button
        size="sm"
        variant="ghost"
        title={t("files")}
        aria-expanded={tree[0]}
        onClick={() => tree[1](!tree[0])}
      >
        <PanelLeft />
        <span className="tabular-nums @max-xl:sr-only">{t("seen.progress", { seen, count: files })}</span>
        <span aria-hidden className="tabular-nums @xl:hidden">
          {seen}/{files}
        </span>
      </Button>
      <Select
        aria-label={t("scope.label")}
        className="max-w-56 *:border-transparent *:bg-transparent *:font-medium *:field-sizing-content *:[select]:hover:bg-hover"
        value={scope === "step" ? search.step : scope}
        onChange={({ target: { value } }) =>
          void goTo(Number(value) ? { step: value } : value === "run" ? {} : { scope: value })
        }
      >
        <option value="run">{t("scope.run")}</option>
        {(hasBranch(state) || scope === "branch") && <option value="branch">{t("scope.branch")}</option>}
        <option value="since">{t("scope.since")}</option>
        {state.plan?.steps.map(({ id, title }, index) => (
          <option key={id} value={index + 1}>
            {t("scope.step", { number: index + 1, title })}
          </option>
        ))}
        {scope === "edit" && <option value="edit">{t("scope.edit")}</option>}
      </Select>
      <span className="mr-auto px-1 *:@max-2xl:hidden">{totals && <Counts {...totals} />}</span>
      {scope === "branch" && (
        <a
          href={`${API_ROOT}/runs/${state.id}/patch?scope=branch`}
          download
          title={t("scope.patch")}
          className={buttonClass({ size: "sm", variant: "ghost" })}
        >
          <Download />
          <span className="@max-7xl:sr-only">{t("scope.patch")}</span>
        </a>
      )}
      <OpenComments />
      {follow && toggle(follow, t("view.follow"), <LocateFixed />, "@max-3xl:sr-only")}
      {toggle(whitespace, t("view.whitespace"), <Pilcrow />, "@max-5xl:sr-only")}
      {split && (
        <Segments label={t("view.layout")}>
          <Segment aria-pressed={!split[0]} onClick={() => split[1](false)}>
            {t("view.unified")}
          </Segment>
          <Segment aria-pressed={split[0]} onClick={() => split[1](true)}>
            {t("view.split")}
          </Segment>
        </Segments>
      )}
    </div>
  );
}

/** Undefined where some file's counts are not known. */
function totalsIn(entries: readonly Entry[]): LineCounts | undefined {
  const totals = { additions: 0, deletions: 0 };
  for (const { counts, status } of entries) {
    if (status === "blocked" || status === "unchanged") continue;
    if (!counts) return undefined;
    totals.additions += counts.additions;
    totals.deletions += counts.deletions;
  }
  return totals;
}
