import { useMutation } from "@tanstack/react-query";
import { Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Account, PasswordLink } from "../../src/protocol/accounts.ts";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { MENU, MENU_ITEM } from "../shell/Menu.tsx";
import { Badge } from "../ui/Badge.tsx";
import { IconButton } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { cx } from "../ui/cx.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { useMe } from "./access.tsx";
import { LinkToPass } from "./LinkToPass.tsx";
import { PersonName } from "./PersonName.tsx";

type Change = "promote" | "demote" | "remove";

export function AccountRow({ account, onEdit }: { account: Account; onEdit(): void }): ReactNode {
  const { t } = useTranslation("people");
  const { id, name, isAdmin, status, usesOidc } = account;
  const isMe = useMe().id === id;
  const [asking, setAsking] = useState<Change>();
  const wording = asking === "demote" && isMe ? "stepDown" : asking;
  const link = useMutation({ mutationFn: () => api.post<PasswordLink>(`/users/${id}/password-links`) });
  const linkLabel = t(status === "invited" ? "link.again" : "link.reset");
  const changes: Change[] = [isAdmin ? "demote" : "promote", "remove"];

  async function make(change: Change): Promise<void> {
    if (change === "remove") await api.delete(`/users/${id}`);
    else await api.patch(`/users/${id}`, { isAdmin: change === "promote" });
    // An admin who steps down may no longer read the list.
    await (isMe ? refresh("/me", "/projects") : refresh("/users"));
  }

  return (
    <li className="py-2.5 pr-2 pl-4">
      <div className="flex items-center gap-2">
        <PersonName person={account}>
          {isAdmin && <Badge tone="accent">{t("admin")}</Badge>}
          {status === "invited" && <Badge>{t("invited")}</Badge>}
          {usesOidc && <Badge>{t("singleSignOn")}</Badge>}
        </PersonName>
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger asChild>
            <IconButton label={t("manage", { name })}>
              <Ellipsis />
            </IconButton>
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content align="end" sideOffset={4} className={cx(MENU, "p-1")}>
              <DropdownMenu.Item className={MENU_ITEM} onSelect={onEdit}>
                {t("edit.action")}
              </DropdownMenu.Item>
              <DropdownMenu.Item className={MENU_ITEM} onSelect={() => link.mutate()}>
                {linkLabel}
              </DropdownMenu.Item>
              {changes.map((change) => (
                <DropdownMenu.Item
                  key={change}
                  className={cx(MENU_ITEM, change === "remove" && "text-removed")}
                  onSelect={() => setAsking(change)}
                >
                  {t(`${change}.action`)}
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
      </div>
      <ErrorNote error={link.error} className="mt-2 mr-2" />
      {link.data && (
        <Dialog open onOpenChange={link.reset} title={linkLabel}>
          <LinkToPass name={name} link={link.data} onDone={link.reset} />
        </Dialog>
      )}
      {asking && wording && (
        <Confirm
          title={t(`${wording}.title`, { name })}
          consequence={t(`${wording}.consequence`)}
          variant={asking === "promote" ? "primary" : "danger"}
          label={t(`${asking}.action`)}
          act={() => make(asking)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </li>
  );
}
