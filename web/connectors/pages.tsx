import type { UseQueryResult } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Cable } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Connector } from "../../src/protocol/api/connectors.ts";
import { useList } from "../api/queries.ts";
import { ItemPage, ListPage } from "../settings/ListPage.tsx";
import { Row, Section } from "../settings/layout.tsx";
import { Badge } from "../ui/Badge.tsx";
import { Page } from "../ui/Page.tsx";
import { ConnectorForm } from "./ConnectorForm.tsx";
import { Tools } from "./Tools.tsx";

const useConnectors = (): UseQueryResult<Connector[]> => useList("/connectors");

export function ConnectorsPage(): ReactNode {
  const { t } = useTranslation("connectors");
  return (
    <ListPage say={(word) => t(word)} icon={Cable} addAt="/connectors/new" list={useConnectors()}>
      {(connector) => <ConnectorRow key={connector.id} connector={connector} />}
    </ListPage>
  );
}

function ConnectorRow({ connector }: { connector: Connector }): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const { id, name, url, command, args = [], forge, trusted, allProjects, projectIds } = connector;
  return (
    <Row
      link={{ to: "/connectors/$connectorId", params: { connectorId: id } }}
      name={name}
      detail={url ?? [command, ...args].join(" ")}
      badges={
        <>
          {forge && <Badge>{t(`settings:repository.forges.${forge.kind}`)}</Badge>}
          {!allProjects && !projectIds?.length && <Badge>{t("adminsOnly")}</Badge>}
          {trusted && <Badge>{t("trusted")}</Badge>}
        </>
      }
    />
  );
}

export function NewConnectorPage(): ReactNode {
  const { t } = useTranslation("connectors");
  const navigate = useNavigate();
  const open = ({ id }: Connector): Promise<void> =>
    navigate({ to: "/connectors/$connectorId", params: { connectorId: id }, replace: true });
  return (
    <Page title={t("new")} parent={<Link to="/connectors">{t("title")}</Link>}>
      <Section title={t("connection")}>
        <ConnectorForm onSaved={open} />
      </Section>
    </Page>
  );
}

export function ConnectorPage(): ReactNode {
  const { t } = useTranslation("connectors");
  const { connectorId } = useParams({ from: "/connectors/$connectorId" });
  const [saves, setSaves] = useState(0);
  return (
    <ItemPage say={(word) => t(word)} at="/connectors" list={useConnectors()} id={connectorId}>
      {(connector) => (
        <>
          <Tools connector={connector} saves={saves} />
          <Section title={t("connection")}>
            <ConnectorForm connector={connector} onSaved={() => setSaves((count) => count + 1)} />
          </Section>
        </>
      )}
    </ItemPage>
  );
}
