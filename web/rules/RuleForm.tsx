import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Rule } from "../../src/protocol/api/rules.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns, Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Field, Input, Options, Select } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { replaceRule } from "./api.ts";
import { RuleTester } from "./RuleTester.tsx";
import { ListField, TypeFields } from "./TypeFields.tsx";
import { EVERY_SETTING, type RuleValues, ruleOf, TYPES, valuesOf } from "./values.ts";

interface RuleFormProps {
  /** With no name, the rule is new. */
  initial: Pick<Rule, "type"> & { name?: string };
  filledIn?: Partial<RuleValues>;
}

export function RuleForm({ initial, filledIn }: RuleFormProps): ReactNode {
  const { t } = useTranslation(["rules", "settings", "ui"]);
  const navigate = useNavigate();
  const project = useProject();
  const form = useSettingsForm({
    saved: initial.name === undefined ? undefined : initial,
    valuesOf: (saved) => (saved ? valuesOf(saved) : { ...valuesOf(initial), ...filledIn }),
    bodyOf: ruleOf,
    send: (decide) => replaceRule(project.id, initial.name, (current) => decide(current).whole),
    onSaved: () => navigate({ to: ".", search: {} }),
    ties: [["type", "hidden"], ...EVERY_SETTING.map(([name]) => ["type", name] as const)],
  });
  const { values, set, bind } = form;
  const rule = ruleOf(values);
  const needsFiles = values.type === "protected_path";
  return (
    <Form {...form.props}>
      <Section title={t(initial.name ? "edit" : "new")}>
        <Field {...bind("name")} label={t("settings:name")}>
          <Input required autoFocus />
        </Field>
        <Columns>
          <Field {...bind("type")} label={t("fields.type")} hint={t(`types.${values.type}.hint`)}>
            <Select>
              <Options of={TYPES} label={(type) => t(`types.${type}.name`)} />
            </Select>
          </Field>
          <Field {...bind("action")} label={t("fields.action")}>
            <Select>
              <option value="block">{t("actions.block")}</option>
              <option value="warn">{t("actions.warn")}</option>
            </Select>
          </Field>
        </Columns>
        <ListField
          fields={form}
          name="files"
          required={needsFiles}
          hint={t(needsFiles ? "hints.globs" : "hints.files")}
          example={needsFiles ? "migrations/**" : "src/**"}
        />
        <ListField fields={form} name="except" hint={t("hints.except")} example="*.test.ts" />
        <TypeFields fields={form} />
        <Field {...bind("message")} label={t("fields.message")} hint={t("hints.message")}>
          <Composer value={values.message} onChange={(message) => set({ message })} />
        </Field>
      </Section>
      <RuleTester rule={{ ...rule, name: values.name.trim() || t("new") }} />
      <div className="sticky bottom-0 -mx-1 flex flex-col gap-3 border-t bg-surface px-1 py-3">
        <SaveBar form={form} label={initial.name ? undefined : t("add")}>
          <Link to="." ignoreBlocker search={{}} className={buttonClass()}>
            {t("ui:cancel")}
          </Link>
        </SaveBar>
      </div>
    </Form>
  );
}
