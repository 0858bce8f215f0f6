import { LogOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Account, Me } from "../../../src/protocol/accounts.ts";
import { api } from "../../api/client.ts";
import { useCommand } from "../../api/command.ts";
import { refresh, useList } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { Button } from "../../ui/Button.tsx";
import { Confirm } from "../../ui/Confirm.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { EmailInput, Field, Input } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { Page } from "../../ui/Page.tsx";
import { forgetTab } from "../../ui/storage.ts";
import { SaveBar } from "../form/SaveBar.tsx";
import { useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns, Section } from "../layout.tsx";
import { changeWhole } from "../whole.ts";
import { Password } from "./Password.tsx";
import { Tokens } from "./Tokens.tsx";

export function AccountPage(): ReactNode {
  const { t } = useTranslation("settings");
  // A fresh load drops everything that the page has read.
  const signOut = useCommand(() => api.delete("/session"), {
    onSuccess: () => {
      forgetTab();
      location.assign("/");
    },
  });
  const { id, isAdmin, hasPassword } = useMe();
  const accounts = useList<Account>("/users", { enabled: isAdmin && !hasPassword }).data;
  const isLockedOut = isAdmin && !hasPassword && !accounts?.find((account) => account.id === id)?.usesOidc;
  const [asking, setAsking] = useState(false);
  const action = (
    <Button loading={signOut.isPending} onClick={() => (isLockedOut ? setAsking(true) : signOut.mutate())}>
      <LogOut />
      {t("account.signOut")}
    </Button>
  );
  return (
    <Page title={t("account.title")} actions={action}>
      <ErrorNote error={signOut.error} />
      {asking && (
        <Confirm
          title={t("account.noWayBack")}
          consequence={t("account.noWayBackHint")}
          label={t("account.signOut")}
          act={() => signOut.mutateAsync()}
          onClose={() => setAsking(false)}
        />
      )}
      <Identity />
      <Password />
      <Tokens />
    </Page>
  );
}

function Identity(): ReactNode {
  const { t } = useTranslation("settings");
  const me = useMe();
  const { isAdmin } = me;
  const form = useSettingsForm({
    saved: me,
    valuesOf: ({ name, email }: Me = me) => ({ name, email }),
    bodyOf: (values) => values,
    send: (decide) =>
      changeWhole<Me>("/me", (current) => decide(current).changes, "patch").finally(() => refresh("/me")),
    aliases: { "account.email_taken": "email" },
  });
  const { bind } = form;
  return (
    <Section title={t("account.identity")} hint={t("account.identityHint")}>
      <Form {...form.props}>
        <Columns>
          <Field {...bind("name")} label={t("name")}>
            <Input required autoComplete="name" />
          </Field>
          <Field {...bind("email")} label={t("account.email")} hint={!isAdmin && t("account.emailHint")}>
            <EmailInput disabled={!isAdmin} autoComplete="email" />
          </Field>
        </Columns>
        <SaveBar form={form} />
      </Form>
    </Section>
  );
}
