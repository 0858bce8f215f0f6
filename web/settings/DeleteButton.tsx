import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { preventsDeletion } from "../../src/protocol/api/dependents.ts";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { Editing } from "../ui/read-only.tsx";
import { Dependents, useDependents } from "./Dependents.tsx";

const DEPENDED_ON = ["/providers", "/agents", "/profiles", "/connectors", "/projects"];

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
  const path = `${list}/${item.id}`;
  const mayHaveDependents = DEPENDED_ON.includes(list);
  const dependents = useDependents(asking && mayHaveDependents ? path : undefined);
  const isNeeded = dependents?.some(preventsDeletion);
  async function remove(): Promise<void> {
    await api.delete(path);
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
          consequence={isNeeded ? t("dependents.inTheWay") : consequence}
          disabled={!dependents || isNeeded}
          label={t("delete")}
          act={remove}
          onClose={() => setAsking(false)}
        >
          {mayHaveDependents && <Dependents of={path} />}
        </Confirm>
      )}
    </Editing>
  );
}
