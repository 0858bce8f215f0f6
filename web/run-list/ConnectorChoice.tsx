import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useList } from "../api/queries.ts";

interface Choice {
  offered: readonly { id: string; name: string }[];
  error: Error | null;
  ids: string[];
  setIds(ids: string[]): void;
}

/** The connectors for a new run. One that was deleted since an earlier run used it is left out. */
export function useConnectorChoice(initial: string[] = []): Choice {
  const { data, error } = useList<Choice["offered"][number]>("/connectors");
  const [chosen, setIds] = useState(initial);
  const ids = chosen.filter((id) => data?.some((connector) => connector.id === id) ?? true);
  return { offered: data ?? [], error, ids, setIds };
}

export function ConnectorChoice({ choice: { offered, error, ids, setIds } }: { choice: Choice }): ReactNode {
  const { t } = useTranslation("run-list");
  if (offered.length === 0) {
    return (
      error && <p className="text-amber text-xs">{t("start.connectorsFailed", { reason: error.message })}</p>
    );
  }
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">{t("start.connectors")}</legend>
      <div className="flex flex-wrap gap-2">
        {offered.map(({ id, name }) => (
          <label
            key={id}
            className="flex h-8 pointer-coarse:h-10 min-w-0 cursor-pointer items-center gap-2 rounded-md border border-line-strong px-2.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent-solid"
              checked={ids.includes(id)}
              onChange={({ target }) =>
                setIds(target.checked ? [...ids, id] : ids.filter((each) => each !== id))
              }
            />
            <span className="truncate">{name}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
