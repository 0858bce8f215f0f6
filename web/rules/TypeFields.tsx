import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CASE_STYLES } from "../../src/protocol/api/rules.ts";
import { Composer } from "../ui/Composer.tsx";
import { CODE, Field, Switch } from "../ui/Field.tsx";
import type { Fields } from "../ui/Form.tsx";
import { SuggestingInput } from "../ui/SuggestingInput.tsx";
import { type RuleValues, type Setting, settingsOf } from "./values.ts";

/** Repeated here, under the protocol's type, because importing the value would load zod. */
const STYLES: typeof CASE_STYLES = ["camelCase", "PascalCase", "kebab-case", "snake_case", "UPPER_CASE"];

interface FieldsProps {
  fields: Fields<RuleValues>;
}

/** The fields that belong to the chosen type. */
export function TypeFields({ fields }: FieldsProps): ReactNode {
  const { t } = useTranslation("rules");
  const { values, bind, toggle } = fields;
  if (values.type === "protected_path")
    return <Switch label={t("fields.hidden")} hint={t("hints.hidden")} {...toggle("hidden")} />;
  const settings = settingsOf(values.type).map(([name, { input, hint, example = "" }]) => ({
    isAllowList: input === "allowed",
    field:
      input === "style" ? (
        <Field key={name} {...bind(name)} label={t(`fields.${name}`)} hint={t(`hints.${hint}`)}>
          <SuggestingInput suggestions={STYLES} />
        </Field>
      ) : (
        <ListField key={name} fields={fields} name={name} hint={t(`hints.${hint}`)} example={example} />
      ),
  }));
  const allowList = settings.find(({ isAllowList }) => isAllowList);
  return (
    <>
      <div className="grid gap-4 empty:hidden sm:auto-cols-fr sm:grid-flow-col">
        {settings.map(({ isAllowList, field }) => !isAllowList && field)}
      </div>
      {allowList && <Switch label={t("fields.hasAllow")} {...toggle("hasAllow")} />}
      {values.hasAllow && allowList?.field}
    </>
  );
}

interface ListProps extends FieldsProps {
  name: "files" | "except" | Setting;
  hint: string;
  example: string;
  required?: boolean;
}

export function ListField({
  fields: { values, set, bind },
  name,
  hint,
  example,
  required,
}: ListProps): ReactNode {
  const { t } = useTranslation("rules");
  return (
    <Field {...bind(name)} label={t(`fields.${name}`)} hint={hint}>
      <Composer
        rows={2}
        required={required}
        {...CODE}
        placeholder={t("example", { example })}
        value={values[name]}
        onChange={(text) => set({ [name]: text })}
      />
    </Field>
  );
}
