import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { User, UserInput } from "../../../src/protocol/accounts.ts";
import { api } from "../../api/client.ts";
import { useCommand } from "../../api/command.ts";
import { refresh, useMe } from "../../api/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { Field, Input } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { Page } from "../../ui/Page.tsx";
import { Columns, SaveBar, Section } from "../layout.tsx";
import { Tokens } from "./Tokens.tsx";

export function AccountPage(): ReactNode {
  const { t } = useTranslation("settings");
  const { data: user } = useMe();
  // A fresh load drops everything that the page has read.
  const signOut = useCommand(() => api.delete("/session"), { onSuccess: () => location.assign("/") });
  const action = (
    <Button loading={signOut.isPending} onClick={() => signOut.mutate()}>
      <LogOut />
      {t("account.signOut")}
    </Button>
  );
  return (
    <Page title={t("account.title")} actions={action}>
      <ErrorNote error={signOut.error} />
      {user && <Identity user={user} />}
      <Tokens />
    </Page>
  );
}

function Identity({ user }: { user: User }): ReactNode {
  const { t } = useTranslation("settings");
  const { values, bind } = useFields({ name: user.name, email: user.email });
  const save = useCommand((input: UserInput) => api.patch("/me", input), { onSuccess: () => refresh("/me") });
  return (
    <Section title={t("account.identity")} hint={t("account.identityHint")}>
      <Form onSubmit={() => save.mutate(values)}>
        <Columns>
          <Field label={t("name")}>
            <Input required autoComplete="name" {...bind("name")} />
          </Field>
          <Field label={t("account.email")}>
            <Input required inputMode="email" autoComplete="email" {...bind("email")} />
          </Field>
        </Columns>
        <SaveBar save={save} patch={values} />
      </Form>
    </Section>
  );
}
