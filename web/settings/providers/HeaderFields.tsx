import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button.tsx";
import { CodeInput, Field, FieldError } from "../../ui/Field.tsx";
import type { Held } from "../../ui/Form.tsx";
import { Editing } from "../../ui/read-only.tsx";
import { Columns } from "../layout.tsx";
import { secretPatch } from "../patch.ts";
import { SecretField } from "../SecretField.tsx";

export interface HeaderEdits {
  /** By name, as a `SecretField` holds them. */
  stored: Record<string, string | null>;
  added: { name: string; value: string }[];
}

export function headersPatch({ stored, added }: HeaderEdits): Record<string, string | null | undefined> {
  return Object.fromEntries([
    ...Object.entries(stored).map(([name, value]) => [name, secretPatch(value)]),
    ...added.filter(({ name }) => name.trim()).map(({ name, value }) => [name.trim(), value]),
  ]);
}

interface HeaderFieldsProps extends Held<HeaderEdits> {
  storedNames: string[];
}

export function HeaderFields({
  storedNames,
  name,
  error,
  value: edits,
  onChange,
}: HeaderFieldsProps): ReactNode {
  const { t } = useTranslation("settings");
  const { stored, added } = edits;
  const setAdded = (rows: HeaderEdits["added"]): void => onChange({ stored, added: rows });
  const earlier = storedNames.filter((name) => !added.some((row) => row.name.trim() === name));
  return (
    <>
      {earlier.map((name) => (
        <SecretField
          key={name}
          label={t("providers.header", { name })}
          hint={t("providers.keyHint")}
          isStored
          value={Object.hasOwn(stored, name) ? (stored[name] ?? null) : ""}
          onChange={(value) => onChange({ added, stored: { ...stored, [name]: value } })}
        />
      ))}
      {added.map(({ name, value }, index) => (
        <Columns key={index}>
          <Field label={t("providers.headerName")} hint={t("providers.headerHint")}>
            <CodeInput
              autoFocus
              required={value !== ""}
              value={name}
              onChange={({ target }) => setAdded(added.with(index, { name: target.value, value }))}
            />
          </Field>
          <SecretField
            label={t("providers.headerValue")}
            hint={t("providers.keyHint")}
            isStored={false}
            required={name.trim() !== ""}
            value={value}
            onChange={(typed) => setAdded(added.with(index, { name, value: typed ?? "" }))}
          />
        </Columns>
      ))}
      <FieldError label={t("providers.headerName")} error={error} />
      <Editing>
        <Button
          name={name}
          size="sm"
          className="self-start"
          onClick={() => setAdded([...added, { name: "", value: "" }])}
        >
          <Plus />
          {t("providers.addHeader")}
        </Button>
      </Editing>
    </>
  );
}
