import { testConnector } from "../../connectors/session.ts";
import {
  createConnector,
  deleteConnector,
  getConfig,
  getConnector,
  listConnectors,
  updateConnector,
} from "../../connectors/store.ts";
import { Connector, ConnectorInput, ConnectorReport } from "../../protocol/connectors.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, route } from "../route.ts";

export const connectorRoutes = [
  route("GET /connectors", { summary: "List connectors", reply: listOf(Connector) }, async ({ store }) => ({
    items: await listConnectors(store),
  })),

  route(
    "POST /connectors",
    { summary: "Add a connector", body: ConnectorInput, reply: Connector, status: 201 },
    ({ command, body }) => command((tx) => createConnector(tx, body)),
  ),

  route("GET /connectors/:id", { summary: "Read a connector", reply: Connector }, ({ store, params }) =>
    getConnector(store, params.id),
  ),

  route(
    "PATCH /connectors/:id",
    { summary: "Change a connector", body: MergePatch, reply: Connector },
    ({ command, params, body }) =>
      command(async (tx) =>
        updateConnector(tx, params.id, patched(ConnectorInput, await getConfig(tx, params.id), body)),
      ),
  ),

  route("DELETE /connectors/:id", { summary: "Delete a connector" }, ({ command, params }) =>
    command((tx) => deleteConnector(tx, params.id)),
  ),

  route(
    "POST /connectors/:id/test",
    { summary: "Connect, and list the tools as a run would get them", reply: ConnectorReport },
    async ({ store, params, signal }) => testConnector(await getConfig(store, params.id), signal),
  ),
];
