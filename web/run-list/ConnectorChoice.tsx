import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { isOpenTo } from "../../src/protocol/api/connector-access.ts";
import type { ConnectorChoice as Offer } from "../../src/protocol/api/connectors.ts";
import { useList } from "../api/queries.ts";
import { errorWords } from "../messages/server-words.ts";
import { useMe } from "../people/access.tsx";
import { Checkboxes } from "../ui/Checkboxes.tsx";

interface Choice {
  offered: readonly Pick<Offer, "id" | "name">[];
  error: Error | null;
  ids: string[];
  setIds(ids: string[]): void;
}

/** The connectors for a new run. One that an earlier run used is left out if the project has since lost it. */
export function useConnectorChoice(projectId: string, initial: string[] = []): Choice {
  const { data, error } = useList<Offer>("/connectors");
  const me = useMe();
  const offered = data?.filter((connector) => isOpenTo(connector, me, projectId));
  const [chosen, setIds] = useState(initial);
  const ids = chosen.filter((id) => offered?.some((connector) => connector.id === id) ?? true);
  return { offered: offered ?? [], error, ids, setIds };
}

export function ConnectorChoice({ choice: { offered, error, ids, setIds } }: { choice: Choice }): ReactNode {
  const { t } = useTranslation("run-list");
  if (offered.length === 0) {
    return (
      error && (
        <p className="text-amber text-xs">{t("start.connectorsFailed", { reason: errorWords(error) })}</p>
      )
    );
  }
  return <Checkboxes legend={t("start.connectors")} items={offered} ids={ids} onChange={setIds} />;
}
