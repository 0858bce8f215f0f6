import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { SandboxSettings } from "../../src/protocol/api/sandbox.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns, Rows, Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { RowButtons } from "../settings/RowButtons.tsx";
import { replaced } from "../settings/whole.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CodeInput, Field, Input } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { Editing } from "../ui/read-only.tsx";
import { changeSandbox } from "./api.ts";

type Login = SandboxSettings["logins"][number];

function replaceLogin(
  projectId: string,
  url: string | undefined,
  replace?: (current: Login | undefined) => object,
): Promise<void> {
  return changeSandbox(projectId, ({ logins }) => ({
    logins: replaced(logins, (login) => login.url === url, replace),
  }));
}

export function Logins({ logins }: { logins: Login[] }): ReactNode {
  const { t } = useTranslation("checks");
  const project = useProject();
  const [editing, setEditing] = useState<Login | "new">();
  const close = (): void => setEditing(undefined);
  const add = (
    <Editing>
      <Button onClick={() => setEditing("new")}>
        <Plus />
        {t("logins.new")}
      </Button>
    </Editing>
  );
  return (
    <Section title={t("logins.title")} hint={t("logins.description")} action={add}>
      {logins.length > 0 && (
        <Rows>
          {logins.map((login) => (
            <li key={login.url} className="flex items-center py-2 pr-2 pl-3">
              <p className="wrap-anywhere min-w-0 flex-1">
                <code className="text-xs">{login.url}</code>
                <span className="ml-2 text-ink-muted text-xs">{login.username}</span>
              </p>
              <RowButtons
                name={login.url}
                consequence={t("logins.deleting")}
                onEdit={() => setEditing(login)}
                remove={() => replaceLogin(project.id, login.url)}
              />
            </li>
          ))}
        </Rows>
      )}
      {editing && (
        <Dialog open onOpenChange={close} title={t(editing === "new" ? "logins.new" : "logins.edit")}>
          <LoginForm login={editing === "new" ? undefined : editing} onSaved={close} />
        </Dialog>
      )}
    </Section>
  );
}

function LoginForm({ login, onSaved }: { login: Login | undefined; onSaved(): void }): ReactNode {
  const { t } = useTranslation("checks");
  const project = useProject();
  const form = useSettingsForm({
    saved: login,
    valuesOf: (saved) => ({ url: saved?.url ?? "", username: saved?.username ?? "", token: "" }),
    bodyOf: (values) => ({ ...values, token: values.token || undefined }),
    send: (decide) => replaceLogin(project.id, login?.url, (current) => decide(current).whole),
    onSaved,
  });
  const { bind } = form;
  return (
    <Form {...form.props}>
      <Field {...bind("url")} label={t("logins.url")}>
        <CodeInput autoFocus required type="url" placeholder="https://npm.example.com" />
      </Field>
      <Columns>
        <Field {...bind("username")} label={t("logins.username")} hint={t("logins.usernameHint")}>
          <CodeInput />
        </Field>
        <Field {...bind("token")} label={t("logins.token")} hint={login && t("logins.tokenKept")}>
          <Input type="password" autoComplete="new-password" required={!login} />
        </Field>
      </Columns>
      <SaveBar form={form} />
    </Form>
  );
}
