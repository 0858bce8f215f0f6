import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Account } from "../../src/protocol/accounts.ts";
import { refresh } from "../api/queries.ts";
import { Columns, SaveBar } from "../settings/layout.tsx";
import { useSave } from "../settings/useSave.ts";
import { EmailInput, Field, Input, Switch } from "../ui/Field.tsx";
import { Form, useFields } from "../ui/Form.tsx";

export function AccountForm({ account, onSaved }: { account: Account; onSaved(): void }): ReactNode {
  const { t } = useTranslation(["people", "settings"]);
  const { values, set, bind } = useFields({ name: account.name, email: account.email, unlinks: false });
  const save = useSave("/users", account.id, () => refresh("/me").then(onSaved));
  const patch = { name: values.name, email: values.email.trim(), ...(values.unlinks && { usesOidc: false }) };
  return (
    <Form onSubmit={() => save.mutate(patch)}>
      <Columns>
        <Field label={t("settings:name")}>
          <Input required autoFocus {...bind("name")} />
        </Field>
        <Field label={t("settings:account.email")}>
          <EmailInput {...bind("email")} />
        </Field>
      </Columns>
      {account.usesOidc && (
        <Switch
          label={t("edit.unlink")}
          hint={t("edit.unlinkHint")}
          checked={values.unlinks}
          onCheckedChange={(unlinks) => set({ unlinks })}
        />
      )}
      <SaveBar save={save} patch={patch} />
    </Form>
  );
}
