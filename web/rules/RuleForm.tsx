import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Rule } from "../../src/protocol/api/rules.ts";
import { Columns, SaveBar, Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { useOverwriteCheck } from "../settings/whole.ts";
import { buttonClass } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Field, Input, Select } from "../ui/Field.tsx";
import { Form, useFields } from "../ui/Form.tsx";
import { replaceRule } from "./api.ts";
import { RuleTester } from "./RuleTester.tsx";
import { ListField, TypeFields } from "./TypeFields.tsx";
import { type RuleValues, ruleOf, TYPES, valuesOf } from "./values.ts";

interface RuleFormProps {
  /** With no name, the rule is new. */
  initial: Pick<Rule, "type"> & { name?: string };
  filledIn?: Partial<RuleValues>;
}

export function RuleForm({ initial, filledIn }: RuleFormProps): ReactNode {
  const { t } = useTranslation(["rules", "settings", "ui"]);
  const navigate = useNavigate();
  const project = useProject();
  const fields = useFields({ ...valuesOf(initial), ...filledIn });
  const { values, set, bind } = fields;
  const rule = ruleOf(values);
  const beforeOverwrite = useOverwriteCheck(initial.name === undefined ? undefined : initial);
  const save = useMutation({
    mutationFn: (edited: object) => replaceRule(project.id, initial.name, [edited], beforeOverwrite),
  });
  const needsFiles = values.type === "protected_path";
  const showList = (): unknown => navigate({ to: ".", search: {} });
  return (
    <Form onSubmit={() => save.mutate(rule, { onSuccess: showList })}>
      <Section title={t(initial.name ? "edit" : "new")}>
        <Field label={t("settings:name")}>
          <Input required autoFocus {...bind("name")} />
        </Field>
        <Columns>
          <Field label={t("fields.type")} hint={t(`types.${values.type}.hint`)}>
            <Select {...bind("type")}>
              {TYPES.map((type) => (
                <option key={type} value={type}>
                  {t(`types.${type}.name`)}
                </option>
              ))}
            </Select>
          </Field>
          <Field label={t("fields.action")}>
            <Select {...bind("action")}>
              <option value="block">{t("actions.block")}</option>
              <option value="warn">{t("actions.warn")}</option>
            </Select>
          </Field>
        </Columns>
        <ListField
          fields={fields}
          name="files"
          required={needsFiles}
          hint={t(needsFiles ? "hints.globs" : "hints.files")}
          example={needsFiles ? "migrations/**" : "src/**"}
        />
        <ListField fields={fields} name="except" hint={t("hints.except")} example="*.test.ts" />
        <TypeFields fields={fields} />
        <Field label={t("fields.message")} hint={t("hints.message")}>
          <Composer value={values.message} onChange={(message) => set({ message })} />
        </Field>
      </Section>
      <RuleTester rule={{ ...rule, name: values.name.trim() || t("new") }} />
      <div className="sticky bottom-0 -mx-1 flex flex-col gap-3 border-t bg-surface px-1 py-3">
        <SaveBar save={save} patch={rule} label={initial.name ? undefined : t("add")}>
          <Link to="." search={{}} className={buttonClass()}>
            {t("ui:cancel")}
          </Link>
        </SaveBar>
      </div>
    </Form>
  );
}
