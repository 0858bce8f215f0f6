import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { refresh } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";

interface DeleteButtonProps {
  list: string;
  item: { id: string; name: string };
  consequence: string;
  /** Leaves the item's page. */
  onDeleted?(): unknown;
}

export function DeleteButton({ list, item, consequence, onDeleted }: DeleteButtonProps): ReactNode {
  const { t } = useTranslation(["settings", "ui"]);
  const [asking, setAsking] = useState(false);
  const remove = useCommand(() => api.delete(`${list}/${item.id}`), {
    onSuccess: async () => {
      await onDeleted?.();
      await refresh(list);
    },
  });
  function ask(): void {
    remove.reset();
    setAsking(true);
  }
  return (
    <>
      <Button variant="danger" aria-label={t("deleteNamed", { name: item.name })} onClick={ask}>
        {t("delete")}
      </Button>
      <Dialog
        open={asking}
        onOpenChange={setAsking}
        title={t("confirmDelete", { name: item.name })}
        description={consequence}
      >
        <ErrorNote error={remove.error} className="mb-4" />
        <div className="flex justify-end gap-2">
          <Button onClick={() => setAsking(false)}>{t("ui:cancel")}</Button>
          <Button variant="danger" loading={remove.isPending} onClick={() => remove.mutate()}>
            {t("delete")}
          </Button>
        </div>
      </Dialog>
    </>
  );
}
