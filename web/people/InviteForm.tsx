import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { AccountInput, Invitation } from "../../src/protocol/accounts.ts";
import type { Role } from "../../src/protocol/members.ts";
import { api } from "../api/client.ts";
import { refresh, useProjects } from "../api/queries.ts";
import { errorWords } from "../messages/server-words.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns } from "../settings/layout.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { EmailInput, Field, Input, Options, Select, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { LinkToPass } from "./LinkToPass.tsx";
import { RoleSelect } from "./RoleSelect.tsx";

/** Creates the person, gives them a first project if one is chosen, and shows their link. */
export function InviteForm({ onDone }: { onDone(): void }): ReactNode {
  const { t } = useTranslation(["people", "settings"]);
  const { data: projects = [] } = useProjects();
  const [invited, setInvited] = useState<Invitation>();
  const join = useMutation({
    async mutationFn({ projectId, ...member }: { projectId: string; userId: string; role: Role }) {
      const members = `/projects/${projectId}/members`;
      await api.post(members, member);
      await refresh(members);
    },
  });
  const form = useSettingsForm({
    saved: undefined,
    valuesOf: () => ({ name: "", email: "", isAdmin: false, projectId: "", role: "editor" as Role }),
    bodyOf: ({ name, email, isAdmin }): AccountInput => ({ name, email: email.trim(), isAdmin }),
    send: inList<Invitation>("/users"),
    onSaved(invitation, { projectId, role, isAdmin }) {
      if (projectId && !isAdmin) join.mutate({ projectId, role, userId: invitation.id });
      setInvited(invitation);
    },
    aliases: { "account.email_taken": "email" },
  });
  const { values, set, bind, toggle } = form;
  const { isAdmin, projectId, role } = values;

  if (invited) {
    return (
      <>
        <ErrorNote
          error={join.error && t("invite.notJoined", { reason: errorWords(join.error) })}
          onRetry={() => join.variables && join.mutate(join.variables)}
          className="mb-3"
        />
        <LinkToPass name={invited.name} link={invited.link} onDone={onDone} />
      </>
    );
  }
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
      <Switch label={t("admin")} hint={t("adminHint")} {...toggle("isAdmin")} />
      {!isAdmin && projects.length > 0 && (
        <Columns>
          <Field {...bind("projectId")} label={t("invite.project")}>
            <Select>
              <option value="">{t("invite.noProject")}</option>
              <Options of={projects} />
            </Select>
          </Field>
          {projectId && (
            <Field label={t("role")} hint={t(`roles.${role}.hint`)}>
              <RoleSelect value={role} onChange={(role) => set({ role })} />
            </Field>
          )}
        </Columns>
      )}
      <SaveBar form={form} label={t("invite.action")} />
    </Form>
  );
}
