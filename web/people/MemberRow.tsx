import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Member, Role } from "../../src/protocol/members.ts";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { Badge } from "../ui/Badge.tsx";
import { IconButton } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { useReadOnly } from "../ui/read-only.tsx";
import { useMe } from "./access.tsx";
import { PersonName } from "./PersonName.tsx";
import { RoleSelect } from "./RoleSelect.tsx";

export function MemberRow({ list, member }: { list: string; member: Member }): ReactNode {
  const { t } = useTranslation("people");
  const navigate = useNavigate();
  const me = useMe();
  const isReadOnly = useReadOnly();
  const { id, name, role } = member;
  const path = `${list}/${id}`;
  // An owner cannot take back what they do to themselves, so a slip of the select must not do it.
  const isOwnAccess = id === me.id && !me.isAdmin;
  const [steppingDownTo, setSteppingDownTo] = useState<Role>();
  const [removing, setRemoving] = useState(false);

  async function setRole(role: Role): Promise<void> {
    await api.patch(path, { role });
    await refresh(list, "/projects");
  }
  // Arrow keys on a select send several changes, which must arrive in order.
  const change = useMutation({ mutationFn: setRole, scope: { id: path } });

  async function remove(): Promise<void> {
    await api.delete(path);
    if (isOwnAccess) await navigate({ to: "/projects" });
    await refresh(isOwnAccess ? "/projects" : list);
  }

  return (
    <li className="px-3 py-2">
      <div className="flex flex-wrap items-center justify-end gap-2">
        <PersonName person={member} />
        {isReadOnly ? (
          <Badge>{t(`roles.${role}.name`)}</Badge>
        ) : (
          <div className="flex items-center gap-2">
            <RoleSelect
              aria-label={t("members.roleOf", { name })}
              className="shrink-0"
              value={change.isPending ? change.variables : role}
              onChange={isOwnAccess ? setSteppingDownTo : change.mutate}
            />
            <IconButton size="sm" label={t("members.remove", { name })} onClick={() => setRemoving(true)}>
              <UserMinus />
            </IconButton>
          </div>
        )}
      </div>
      <ErrorNote error={change.error} className="mt-2" />
      {steppingDownTo && (
        <Confirm
          title={t("members.stepDown.title")}
          consequence={t("members.stepDown.consequence")}
          label={t("members.stepDown.action")}
          act={() => setRole(steppingDownTo)}
          onClose={() => setSteppingDownTo(undefined)}
        />
      )}
      {removing && (
        <Confirm
          title={t("members.confirmRemove", { name })}
          consequence={t("members.removing")}
          label={t("remove.action")}
          act={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}
