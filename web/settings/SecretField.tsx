import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/Button.tsx";
import { Field, Input } from "../ui/Field.tsx";
import type { Held } from "../ui/Form.tsx";
import { Editing } from "../ui/read-only.tsx";

/** An empty value keeps what is stored, and null removes it. */
interface SecretFieldProps extends Held<string | null> {
  label: string;
  hint: string;
  isStored: boolean;
  required?: boolean;
}

/** The server never gives a secret back, so a stored one shows as an empty field that says so. */
export function SecretField({ isStored, required, value, onChange, ...field }: SecretFieldProps): ReactNode {
  const { t } = useTranslation("settings");
  const isRemoved = value === null;
  return (
    <Field {...field}>
      <div className="flex gap-2">
        <Input
          type="password"
          required={required}
          autoComplete="new-password"
          placeholder={isStored ? t(isRemoved ? "secret.removed" : "secret.stored") : undefined}
          value={value ?? ""}
          onChange={({ target }) => onChange(target.value)}
        />
        {isStored && (
          <Editing>
            <Button onClick={() => onChange(isRemoved ? "" : null)}>
              {t(isRemoved ? "secret.keep" : "secret.remove")}
            </Button>
          </Editing>
        )}
      </div>
    </Field>
  );
}
