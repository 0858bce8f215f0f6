import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { UserInput } from "../../../src/protocol/accounts.ts";
import { api } from "../../api/client.ts";
import { useCommand } from "../../api/command.ts";
import { refresh } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { Button } from "../../ui/Button.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { EmailInput, Field, Input } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { Page } from "../../ui/Page.tsx";
import { forgetTab } from "../../ui/storage.ts";
import { Columns, SaveBar, Section } from "../layout.tsx";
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
  const action = (
    <Button loading={signOut.isPending} onClick={() => signOut.mutate()}>
      <LogOut />
      {t("account.signOut")}
    </Button>
  );
  return (
    <Page title={t("account.title")} actions={action}>
      <ErrorNote error={signOut.error} />
      <Identity />
      <Password />
      <Tokens />
    </Page>
  );
}

function Identity(): ReactNode {
  const { t } = useTranslation("settings");
  const { name, email, isAdmin } = useMe();
  const { values, bind } = useFields({ name, email });
  const save = useCommand((input: UserInput) => api.patch("/me", input), { onSuccess: () => refresh("/me") });
  return (
    <Section title={t("account.identity")} hint={t("account.identityHint")}>
      <Form onSubmit={() => save.mutate(values)}>
        <Columns>
          <Field label={t("name")}>
            <Input required autoComplete="name" {...bind("name")} />
          </Field>
          <Field label={t("account.email")} hint={!isAdmin && t("account.emailHint")}>
            <EmailInput disabled={!isAdmin} autoComplete="email" {...bind("email")} />
          </Field>
        </Columns>
        <SaveBar save={save} patch={values} />
      </Form>
    </Section>
  );
}
