import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Account } from "../../src/protocol/accounts.ts";
import { refresh } from "../api/queries.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns } from "../settings/layout.tsx";
import { EmailInput, Field, Input, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";

export function AccountForm({ account, onSaved }: { account: Account; onSaved(): void }): ReactNode {
  const { t } = useTranslation(["people", "settings"]);
  const form = useSettingsForm({
    saved: account,
    valuesOf: ({ name, email }: Account = account) => ({ name, email, unlinks: false }),
    bodyOf: ({ name, email, unlinks }) => ({
      name,
      email: email.trim(),
      usesOidc: unlinks ? false : undefined,
    }),
    send: inList<Account>("/users", account.id),
    onSaved: () => refresh("/me").then(onSaved),
    aliases: { "account.email_taken": "email" },
  });
  const { bind, toggle } = form;
  return (
    <Form {...form.props}>
      <Columns>
        <Field {...bind("name")} label={t("settings:name")}>
          <Input required autoFocus />
        </Field>
        <Field {...bind("email")} label={t("settings:account.email")}>
          <EmailInput />
        </Field>
      </Columns>
      {account.usesOidc && (
        <Switch label={t("edit.unlink")} hint={t("edit.unlinkHint")} {...toggle("unlinks")} />
      )}
      <SaveBar form={form} />
    </Form>
  );
}
