import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CASE_STYLES } from "../../src/protocol/api/rules.ts";
import { Columns } from "../settings/layout.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Field, Switch } from "../ui/Field.tsx";
import type { Fields } from "../ui/Form.tsx";
import { SuggestingInput } from "../ui/SuggestingInput.tsx";
import { type RuleValues, SETTINGS, type Setting } from "./values.ts";

/** Repeated here, under the protocol's type, because importing the value would load zod. */
const STYLES: typeof CASE_STYLES = ["camelCase", "PascalCase", "kebab-case", "snake_case", "UPPER_CASE"];

interface FieldsProps {
  fields: Fields<RuleValues>;
}

/** The fields that belong to the chosen type. */
export function TypeFields({ fields }: FieldsProps): ReactNode {
  const { t } = useTranslation("rules");
  const { values, bind, toggle } = fields;
  switch (values.type) {
    case "protected_path":
      return <Switch label={t("fields.hidden")} hint={t("hints.hidden")} {...toggle("hidden")} />;
    case "pattern":
      return (
        <Columns>
          <ListField fields={fields} name="forbid" hint={t("hints.forbid")} example="console\.log" />
          <ListField fields={fields} name="require" hint={t("hints.require")} example="^// Copyright" />
        </Columns>
      );
    case "naming":
      return (
        <div className="grid gap-4 sm:grid-cols-3">
          {SETTINGS.naming.map((name) => (
            <Field key={name} {...bind(name)} label={t(`fields.${name}`)} hint={t("hints.style")}>
              <SuggestingInput suggestions={STYLES} />
            </Field>
          ))}
        </div>
      );
    case "imports":
      return (
        <>
          <Columns>
            <ListField fields={fields} name="deny" hint={t("hints.denyFiles")} example="src/server/**" />
            <ListField fields={fields} name="denyPackages" hint={t("hints.packages")} example="lodash" />
          </Columns>
          <AllowList fields={fields} hint={t("hints.allowFiles")} example="src/shared/**" />
        </>
      );
    case "architecture":
      return <ListField fields={fields} name="elements" hint={t("hints.elements")} example="billing" />;
    case "dependencies":
      return (
        <>
          <ListField fields={fields} name="deny" hint={t("hints.packages")} example="moment" />
          <AllowList fields={fields} hint={t("hints.allowPackages")} example="@acme/*" />
        </>
      );
    case "secrets":
      return null;
  }
}

interface ListProps extends FieldsProps {
  hint: string;
  example: string;
}

function AllowList(props: ListProps): ReactNode {
  const { t } = useTranslation("rules");
  const { values, toggle } = props.fields;
  return (
    <>
      <Switch label={t("fields.hasAllow")} {...toggle("hasAllow")} />
      {values.hasAllow && <ListField name="allow" {...props} />}
    </>
  );
}

export function ListField({
  fields: { values, set, bind },
  name,
  hint,
  example,
  required,
}: ListProps & { name: "files" | "except" | Exclude<Setting, "hidden">; required?: boolean }): ReactNode {
  const { t } = useTranslation("rules");
  return (
    <Field {...bind(name)} label={t(`fields.${name}`)} hint={hint}>
      <Composer
        rows={2}
        required={required}
        spellCheck={false}
        autoCapitalize="off"
        className="font-mono text-[13px]"
        placeholder={t("example", { example })}
        value={values[name]}
        onChange={(text) => set({ [name]: text })}
      />
    </Field>
  );
}
