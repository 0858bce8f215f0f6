import { Link, useNavigate } from "@tanstack/react-router";
import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Rule } from "../../src/protocol/api/rules.ts";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { RowButtons } from "../settings/RowButtons.tsx";
import { Badge } from "../ui/Badge.tsx";
import { cx } from "../ui/cx.ts";
import { useReadOnly } from "../ui/read-only.tsx";
import { replaceRule } from "./api.ts";
import { settingsOf, valuesOf } from "./values.ts";

const ENTRIES_SHOWN = 8;

export function RuleRow({ rule }: { rule: Rule }): ReactNode {
  const { t } = useTranslation("rules");
  const project = useProject();
  const navigate = useNavigate();
  const isReadOnly = useReadOnly();
  const editor = { to: ".", search: { edit: rule.name } } as const;
  const values = valuesOf(rule);
  const terms = (["files", "except", ...settingsOf(rule.type).map(([name]) => name)] as const).filter(
    (name) => values[name] !== "" || (name === "allow" && values.hasAllow),
  );
  // A write to a hidden file is blocked, whatever the rule's action.
  const action = values.hidden ? "block" : rule.action;
  return (
    <li className={cx("relative flex items-start gap-2 py-3 pr-2 pl-4", !isReadOnly && "hover:bg-hover")}>
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1.5">
        <div className="flex flex-wrap items-center gap-2">
          {isReadOnly ? (
            <span className="font-medium">{rule.name}</span>
          ) : (
            <Link {...editor} className="font-medium after:absolute after:inset-0">
              {rule.name}
            </Link>
          )}
          <Badge tone={action === "block" ? "red" : "amber"}>{t(`does.${action}`)}</Badge>
          {values.hidden && <Badge>{t("hidden")}</Badge>}
          <span className="text-ink-muted text-xs">{t(`types.${rule.type}.name`)}</span>
        </div>
        <dl className="grid gap-x-2 gap-y-1 text-xs leading-5 empty:hidden sm:grid-cols-[6.5rem_1fr]">
          {terms.map((name) => (
            <Fragment key={name}>
              <dt className="text-ink-muted">{t(`fields.${name}`)}</dt>
              <Entries text={values[name]} />
            </Fragment>
          ))}
        </dl>
        {(rule.message || terms.length === 0) && (
          <p className="text-ink-muted text-xs">{rule.message || t(`types.${rule.type}.hint`)}</p>
        )}
      </div>
      <div className="flex">
        <RowButtons
          name={rule.name}
          consequence={t("deleting")}
          onEdit={() => navigate(editor)}
          remove={() => replaceRule(project.id, rule.name)}
        />
      </div>
    </li>
  );
}

export function Entries({ text }: { text: string }): ReactNode {
  const { t } = useTranslation("rules");
  // With no form to open, this is the only place to read them.
  const most = useReadOnly() ? Infinity : ENTRIES_SHOWN;
  if (text === "") return <dd>{t("nothing")}</dd>;
  const entries = [...new Set(text.split("\n"))];
  return (
    <dd className="flex min-w-0 flex-wrap items-start gap-1">
      {entries.slice(0, most).map((entry) => (
        <code key={entry} className="whitespace-pre-wrap break-all rounded bg-hover px-1.5">
          {entry}
        </code>
      ))}
      {entries.length > most && t("more", { number: entries.length - most })}
    </dd>
  );
}
