import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Account } from "../../src/protocol/accounts.ts";
import type { Member, Role } from "../../src/protocol/members.ts";
import { useList } from "../api/queries.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns, Rows, Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Editing } from "../ui/read-only.tsx";
import { SuggestingInput } from "../ui/SuggestingInput.tsx";
import { useMe } from "./access.tsx";
import { MemberRow } from "./MemberRow.tsx";
import { RoleSelect } from "./RoleSelect.tsx";

export function MembersTab(): ReactNode {
  const { t } = useTranslation("people");
  const list = `/projects/${useProject().id}/members`;
  return (
    <Loaded query={useList<Member>(list)}>
      {(members) => (
        <>
          <Section title={t("members.title")} hint={t("members.hint")}>
            {members.length === 0 ? (
              <p className="text-ink-muted">{t("members.empty")}</p>
            ) : (
              <Rows>
                {members.map((member) => (
                  <MemberRow key={member.id} list={list} member={member} />
                ))}
              </Rows>
            )}
          </Section>
          <Editing>
            <AddMember list={list} members={members} />
          </Editing>
        </>
      )}
    </Loaded>
  );
}

function AddMember({ list, members }: { list: string; members: Member[] }): ReactNode {
  const { t } = useTranslation(["people", "settings"]);
  const { isAdmin } = useMe();
  const form = useSettingsForm({
    saved: undefined,
    valuesOf: () => ({ email: "", role: "editor" as Role }),
    bodyOf: ({ email, role }) => ({ email: email.trim(), role }),
    send: inList(list),
  });
  const { values, set, bind } = form;
  const { role } = values;
  const others = useList<Account>("/users", { enabled: isAdmin }).data?.filter((account) =>
    members.every(({ id }) => id !== account.id),
  );
  return (
    <Section title={t("members.addTitle")} hint={t(isAdmin ? "members.inviteFirst" : "members.askAdmin")}>
      <Form {...form.props}>
        <Columns>
          <Field {...bind("email")} label={t("settings:account.email")}>
            <SuggestingInput
              required
              inputMode="email"
              suggestions={others?.map((account) => account.email)}
            />
          </Field>
          <Field label={t("role")} hint={t(`roles.${role}.hint`)}>
            <RoleSelect value={role} onChange={(role) => set({ role })} />
          </Field>
        </Columns>
        <SaveBar form={form} label={t("members.add")} done="" />
      </Form>
    </Section>
  );
}
