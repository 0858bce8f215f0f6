import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client.ts";
import { Confirm } from "../../ui/Confirm.tsx";
import { Dependents } from "../Dependents.tsx";
import type { FormStatus } from "./useSettingsForm.ts";

/** For `mayProceed`: false when one of these `fields` is edited or a secret is removed, and something depends on the item. */
export function affectsNothing(
  list: string,
  id: string | undefined,
  fields: readonly string[],
): (edits: object) => Promise<boolean> {
  return async (edits) => {
    const isRisky = Object.entries(edits).some(([name, value]) => fields.includes(name) || value === null);
    if (id === undefined || !isRisky) return true;
    const { items } = await api.get<{ items: unknown[] }>(`${list}/${id}/dependents`);
    return items.length === 0;
  };
}

/** Names what a held save would reach, and asks. */
export function Affected({ form, of }: { form: FormStatus; of: string }): ReactNode {
  const { t } = useTranslation("settings");
  if (!form.isHeld) return null;
  return (
    <Confirm
      title={t("affects.title")}
      consequence={t("affects.consequence")}
      label={t("save")}
      variant="primary"
      act={() => form.save({ insists: true })}
      onClose={form.dismiss}
    >
      <Dependents of={of} />
    </Confirm>
  );
}
