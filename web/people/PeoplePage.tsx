import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Account } from "../../src/protocol/accounts.ts";
import { useList } from "../api/queries.ts";
import { Rows } from "../settings/layout.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { AccountForm } from "./AccountForm.tsx";
import { AccountRow } from "./AccountRow.tsx";
import { InviteForm } from "./InviteForm.tsx";
import { PasswordNudge } from "./PasswordNudge.tsx";

export function PeoplePage(): ReactNode {
  const { t } = useTranslation("people");
  const [inviting, setInviting] = useState(false);
  const [editing, setEditing] = useState<Account>();
  const close = (): void => setEditing(undefined);
  const invite = (
    <Button variant="primary" onClick={() => setInviting(true)}>
      <UserPlus />
      {t("invite.open")}
    </Button>
  );
  return (
    <Page title={t("title")} description={t("description")} actions={invite}>
      <Loaded query={useList<Account>("/users")}>
        {(accounts) => (
          <>
            <PasswordNudge accounts={accounts} />
            <Rows>
              {accounts.map((account) => (
                <AccountRow key={account.id} account={account} onEdit={() => setEditing(account)} />
              ))}
            </Rows>
          </>
        )}
      </Loaded>
      <Dialog open={inviting} onOpenChange={setInviting} title={t("invite.title")}>
        <InviteForm onDone={() => setInviting(false)} />
      </Dialog>
      {editing && (
        <Dialog open onOpenChange={close} title={editing.name}>
          <AccountForm account={editing} onSaved={close} />
        </Dialog>
      )}
    </Page>
  );
}
