import { z } from "zod";
import { membershipsOf } from "../../accounts/members.ts";
import { choicesFor } from "../../connectors/scope.ts";
import { testConnector } from "../../connectors/session.ts";
import { createConnector, getConfig, listConnectors, updateConnector } from "../../connectors/store.ts";
import type { User } from "../../protocol/accounts.ts";
import {
  Connector,
  ConnectorChoice,
  ConnectorInput,
  ConnectorReport,
} from "../../protocol/api/connectors.ts";
import { discardSetting } from "../../retention/discard.ts";
import { notFound } from "../../store/rows.ts";
import type { Reader } from "../../store/store.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, type ReadSubject, route } from "../route.ts";
import { row } from "../versions.ts";

const subject: ReadSubject<"/:id"> = (reader, { id }) => getConfig(reader, id);

const AsSeen = z.union([Connector, ConnectorChoice]).describe("Only an admin sees more than its name.");

async function seenBy(reader: Reader, user: User): Promise<ConnectorChoice[]> {
  const connectors = await listConnectors(reader);
  return user.isAdmin ? connectors : choicesFor([...(await membershipsOf(reader, user)).keys()], connectors);
}

const versioned = row("connectors");

export const connectorRoutes = [
  route(
    "GET /connectors",
    { summary: "List connectors", access: "signed_in", reply: listOf(AsSeen) },
    async ({ store, user }) => ({
      items: await seenBy(store, user),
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
    { summary: "Read a connector", access: "signed_in", versioned, reply: AsSeen },
    async ({ store, user, params }) => {
      const connector = (await seenBy(store, user)).find(({ id }) => id === params.id);
      if (!connector) throw notFound("connector", params.id);
      return connector;
    },
  ),

  route(
    "PATCH /connectors/:id",
    {
      summary: "Change a connector",
      access: "admin",
      versioned,
      audit: "connector.changed",
      subject,
      body: MergePatch,
      reply: Connector,
    },
    ({ command, params, body }) =>
      command((tx) => updateConnector(tx, params.id, (current) => patched(ConnectorInput, current, body))),
  ),

  route(
    "DELETE /connectors/:id",
    {
      summary: "Delete a connector that no live run uses",
      access: "admin",
      audit: "connector.deleted",
      subject,
    },
    ({ command, params }) => command((tx) => discardSetting(tx, "connector", params.id)),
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
