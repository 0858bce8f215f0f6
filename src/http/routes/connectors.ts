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
import { listOf, type ReadSubject, route } from "../route.ts";

const subject: ReadSubject<"/:id"> = (reader, { id }) => getConfig(reader, id);

export const connectorRoutes = [
  route(
    "GET /connectors",
    { summary: "List connectors", access: "signed_in", reply: listOf(Connector) },
    async ({ store }) => ({
      items: await listConnectors(store),
    }),
  ),

  route(
    "POST /connectors",
    {
      summary: "Add a connector",
      access: "admin",
      audit: "connector.created",
      body: ConnectorInput,
      reply: Connector,
      status: 201,
    },
    ({ command, body }) => command((tx) => createConnector(tx, body)),
  ),

  route(
    "GET /connectors/:id",
    { summary: "Read a connector", access: "signed_in", reply: Connector },
    ({ store, params }) => getConnector(store, params.id),
  ),

  route(
    "PATCH /connectors/:id",
    {
      summary: "Change a connector",
      access: "admin",
      audit: "connector.changed",
      subject,
      body: MergePatch,
      reply: Connector,
    },
    ({ command, params, body }) =>
      command(async (tx) =>
        updateConnector(tx, params.id, patched(ConnectorInput, await getConfig(tx, params.id), body)),
      ),
  ),

  route(
    "DELETE /connectors/:id",
    { summary: "Delete a connector", access: "admin", audit: "connector.deleted", subject },
    ({ command, params }) => command((tx) => deleteConnector(tx, params.id)),
  ),

  route(
    "POST /connectors/:id/test",
    {
      summary: "Connect, and list the tools as a run would get them",
      access: "admin",
      reply: ConnectorReport,
    },
    async ({ store, params, signal }) => testConnector(await getConfig(store, params.id), signal),
  ),
];
