import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PasswordChange } from "../../../src/protocol/accounts.ts";
import { api } from "../../api/client.ts";
import { refresh } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { NewPasswordField } from "../../sign-in/NewPasswordField.tsx";
import { Button } from "../../ui/Button.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { Field, Input } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { Columns, Section } from "../layout.tsx";

const BLANK = { current: "", password: "" };

export function Password(): ReactNode {
  const { t } = useTranslation("settings");
  const { email, hasPassword } = useMe();
  const { values, set, bind } = useFields(BLANK);
  const save = useMutation({
    mutationFn: (change: PasswordChange) => api.put("/me/password", change),
    onSuccess: async () => {
      await refresh("/me", "/users");
      set(BLANK);
    },
  });
  return (
    <Section
      title={t("password.title")}
      hint={hasPassword ? t("password.changeHint") : t("password.setHint", { email })}
    >
      <Form onSubmit={() => save.mutate(hasPassword ? values : { password: values.password })}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <Columns>
          {hasPassword && (
            <Field label={t("password.current")}>
              <Input required type="password" autoComplete="current-password" {...bind("current")} />
            </Field>
          )}
          <NewPasswordField {...bind("password")} />
        </Columns>
        <ErrorNote error={save.error} />
        <div className="flex flex-wrap items-center gap-3">
          <Button type="submit" variant={hasPassword ? "secondary" : "primary"} loading={save.isPending}>
            {t(hasPassword ? "password.change" : "password.set")}
          </Button>
          <span role="status" className="text-added">
            {save.isSuccess && values.password === "" && t("password.saved")}
          </span>
        </div>
      </Form>
    </Section>
  );
}
