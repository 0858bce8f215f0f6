import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PasswordChange } from "../../../src/protocol/accounts.ts";
import { api } from "../../api/client.ts";
import { refresh } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { NewPasswordField } from "../../sign-in/NewPasswordField.tsx";
import { Field, Input } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { SaveBar } from "../form/SaveBar.tsx";
import { useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns, Section } from "../layout.tsx";

export function Password(): ReactNode {
  const { t } = useTranslation("settings");
  const { email, hasPassword } = useMe();
  const form = useSettingsForm({
    saved: undefined,
    valuesOf: () => ({ current: "", password: "" }),
    bodyOf: (values): PasswordChange => (hasPassword ? values : { password: values.password }),
    send: (decide) => api.put("/me/password", decide(undefined).whole),
    onSaved: () => refresh("/me", "/users"),
    aliases: { "sign_in.wrong_current_password": "current" },
  });
  const { bind } = form;
  return (
    <Section
      title={t("password.title")}
      hint={hasPassword ? t("password.changeHint") : t("password.setHint", { email })}
    >
      <Form {...form.props}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <Columns>
          {hasPassword && (
            <Field {...bind("current")} label={t("password.current")}>
              <Input required type="password" autoComplete="current-password" />
            </Field>
          )}
          <NewPasswordField {...bind("password")} />
        </Columns>
        <SaveBar
          form={form}
          label={t(hasPassword ? "password.change" : "password.set")}
          done={t("password.saved")}
        />
      </Form>
    </Section>
  );
}
