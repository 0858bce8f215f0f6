import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Check, CheckSettingsReply } from "../../src/protocol/api/check-settings.ts";
import type { SandboxReply } from "../../src/protocol/api/sandbox.ts";
import { useResource } from "../api/queries.ts";
import { serverWords } from "../messages/server-words.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Rows, Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CodeBox, Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Editing } from "../ui/read-only.tsx";
import { Warning } from "../ui/Warning.tsx";
import { changeChecks, checksPath, sandboxPath } from "./api.ts";
import { CheckForm } from "./CheckForm.tsx";
import { CheckRow } from "./CheckRow.tsx";
import { Logins } from "./Logins.tsx";
import { Proposal } from "./Proposal.tsx";
import { SandboxSection } from "./SandboxSection.tsx";
import { Try } from "./Try.tsx";

export function ChecksTab(): ReactNode {
  const { t } = useTranslation("checks");
  const { id } = useProject();
  const settings = useResource<SandboxReply>(sandboxPath(id));
  return (
    <Loaded query={useResource<CheckSettingsReply>(checksPath(id))}>
      {({ sandbox, checks, setup = "" }) => (
        <>
          {!sandbox.available && (
            <Warning>
              <p className="font-medium">{t("off")}</p>
              <p>{serverWords(sandbox.reason, sandbox)}</p>
            </Warning>
          )}
          <Checks checks={checks} />
          <Setup saved={setup} />
          <Loaded query={settings}>
            {(saved) => (
              <>
                <SandboxSection saved={saved} />
                <Logins logins={saved.logins} />
              </>
            )}
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

function Checks({ checks }: { checks: Check[] }): ReactNode {
  const { t } = useTranslation("checks");
  const { repository } = useProject();
  const [editing, setEditing] = useState<Check | "new">();
  const close = (): void => setEditing(undefined);
  const add = (
    <Editing>
      <div className="flex flex-wrap gap-2">
        {repository && <Proposal />}
        <Button variant="primary" onClick={() => setEditing("new")}>
          <Plus />
          {t("new")}
        </Button>
      </div>
    </Editing>
  );
  return (
    <Section title={t("title")} hint={t("description")} action={add}>
      {checks.length === 0 ? (
        <p className="text-ink-muted">{t("empty")}</p>
      ) : (
        <Rows>
          {checks.map((check) => (
            <CheckRow key={check.name} check={check} onEdit={() => setEditing(check)} />
          ))}
        </Rows>
      )}
      {editing && (
        <Dialog open onOpenChange={close} title={t(editing === "new" ? "new" : "edit")}>
          <CheckForm check={editing === "new" ? undefined : editing} onSaved={close} />
        </Dialog>
      )}
    </Section>
  );
}

function Setup({ saved }: { saved: string }): ReactNode {
  const { t } = useTranslation("checks");
  const project = useProject();
  const form = useSettingsForm({
    saved,
    valuesOf: (setup = "") => ({ setup }),
    bodyOf: (values) => values,
    send: (decide) =>
      changeChecks(project.id, ({ setup = "", checks }) => ({ ...decide(setup).whole, checks })),
  });
  const { bind } = form;
  return (
    <Section
      title={t("setup.title")}
      hint={t("setup.description")}
      action={<Try disabled={!saved || form.isEdited} />}
    >
      <Form {...form.props}>
        <Field {...bind("setup")} label={t("setup.command")} hint={t("setup.hint")}>
          <CodeBox placeholder="npm ci" />
        </Field>
        <SaveBar form={form} />
      </Form>
    </Section>
  );
}
