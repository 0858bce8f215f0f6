import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { Editing } from "../ui/read-only.tsx";

interface RowButtonsProps {
  name: string;
  /** Of deleting it. */
  consequence: string;
  onEdit(): void;
  remove(): Promise<unknown>;
}

/** Edit and Delete, for an item that has no page of its own. */
export function RowButtons({ name, consequence, onEdit, remove }: RowButtonsProps): ReactNode {
  const { t } = useTranslation("settings");
  const [asking, setAsking] = useState(false);
  return (
    <Editing>
      <IconButton size="sm" label={t("editNamed", { name })} onClick={onEdit}>
        <Pencil />
      </IconButton>
      <IconButton size="sm" label={t("deleteNamed", { name })} onClick={() => setAsking(true)}>
        <Trash2 />
      </IconButton>
      {asking && (
        <Confirm
          title={t("confirmDelete", { name })}
          consequence={consequence}
          label={t("delete")}
          act={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </Editing>
  );
}
