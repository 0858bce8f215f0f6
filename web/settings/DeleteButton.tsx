import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { Editing } from "../ui/read-only.tsx";

interface DeleteButtonProps {
  list: string;
  item: { id: string; name: string };
  consequence: string;
  /** Leaves the item's page. */
  onDeleted?(): unknown;
}

export function DeleteButton({ list, item, consequence, onDeleted }: DeleteButtonProps): ReactNode {
  const { t } = useTranslation("settings");
  const [asking, setAsking] = useState(false);
  async function remove(): Promise<void> {
    await api.delete(`${list}/${item.id}`);
    await onDeleted?.();
    await refresh(list);
  }
  return (
    <Editing>
      <Button
        variant="danger"
        aria-label={t("deleteNamed", { name: item.name })}
        onClick={() => setAsking(true)}
      >
        {t("delete")}
      </Button>
      {asking && (
        <Confirm
          title={t("confirmDelete", { name: item.name })}
          consequence={consequence}
          label={t("delete")}
          act={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </Editing>
  );
}
