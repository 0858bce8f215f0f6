import { Link, useSearch } from "@tanstack/react-router";
import { Plus, ShieldPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Rule, Rules } from "../../src/protocol/api/rules.ts";
import { refresh, useResource } from "../api/queries.ts";
import { Rows } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { ExportButton, ImportButton } from "../settings/YamlButtons.tsx";
import { NotFound } from "../shell/DeadEnds.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Editing, useReadOnly } from "../ui/read-only.tsx";
import { rulesPath } from "./api.ts";
import { ProtectionList } from "./Protections.tsx";
import { RuleForm } from "./RuleForm.tsx";
import { RuleRow } from "./RuleRow.tsx";
import { TYPES } from "./values.ts";

export function RulesTab(): ReactNode {
  const { edit, add, ...filledIn } = useSearch({ from: "/projects/$projectId/rules" });
  const query = useResource<Rules>(rulesPath(useProject().id));
  const isReadOnly = useReadOnly();
  const type = TYPES.find((type) => type === add);
  if (type && !isReadOnly) return <RuleForm initial={{ type }} filledIn={filledIn} />;
  return (
    <Loaded query={query}>
      {({ rules, protections }) =>
        edit === undefined || isReadOnly ? (
          <RuleList rules={rules} protections={protections} />
        ) : (
          <EditedRule key={edit} rule={rules.find(({ name }) => name === edit)} />
        )
      }
    </Loaded>
  );
}

/** The form stays, with what was typed, if the rule is renamed or removed meanwhile. */
function EditedRule({ rule }: { rule: Rule | undefined }): ReactNode {
  const [opened] = useState(rule);
  const initial = opened ?? rule;
  return initial ? <RuleForm initial={initial} /> : <NotFound />;
}

function RuleList({ rules, protections }: Rules): ReactNode {
  const { t } = useTranslation("rules");
  const path = rulesPath(useProject().id);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 basis-full text-ink-muted sm:basis-64">{t("description")}</p>
        <ImportButton path={`${path}/yaml`} consequence={t("importing")} onImported={() => refresh(path)} />
        <ExportButton path={`${path}/yaml`} fileName="rules.yaml" />
        <Editing>
          <Link to="." search={{ add: "protected_path" }} className={buttonClass({ variant: "primary" })}>
            <Plus />
            {t("new")}
          </Link>
        </Editing>
      </div>
      <ProtectionList protections={protections} />
      {rules.length === 0 ? (
        <EmptyState icon={ShieldPlus} title={t("empty")}>
          <Editing>{t("emptyHint")}</Editing>
        </EmptyState>
      ) : (
        <Rows>
          {rules.map((rule) => (
            <RuleRow key={rule.name} rule={rule} />
          ))}
        </Rows>
      )}
    </>
  );
}
