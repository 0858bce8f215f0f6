import {
  type ChannelKey,
  createChannel,
  deleteChannel,
  getChannel,
  getDestination,
  listChannels,
  updateChannel,
  vetChannel,
} from "../../notifications/channels.ts";
import { listDeliveries } from "../../notifications/deliveries.ts";
import { sendTest } from "../../notifications/sender.ts";
import { Channel, ChannelInput, Delivery } from "../../protocol/api/channels.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, Paging, type ReadSubject, route } from "../route.ts";
import { row } from "../versions.ts";

function keyOf({ id, channelId }: { id: string; channelId: string }): ChannelKey {
  return { projectId: id, channelId };
}

const subject: ReadSubject<"/:id/:channelId"> = (reader, params) => getDestination(reader, keyOf(params));

const versioned = row("channels", "channelId");

export const channelRoutes = [
  route(
    "GET /projects/:id/channels",
    { summary: "List a project's channels", access: "owner", reply: listOf(Channel) },
    async ({ store, params }) => ({
      items: await listChannels(store, params.id),
    }),
  ),

  route(
    "POST /projects/:id/channels",
    {
      summary: "Add a channel; a generated secret is in this reply only",
      access: "owner",
      audit: "channel.created",
      body: ChannelInput,
      reply: Channel,
      status: 201,
    },
    async ({ command, user, params, body }) => {
      const destination = await vetChannel(user, body);
      return command((tx) => createChannel(tx, params.id, destination));
    },
  ),

  route(
    "GET /projects/:id/channels/:channelId",
    { summary: "Read a channel", access: "owner", versioned, reply: Channel },
    ({ store, params }) => getChannel(store, keyOf(params)),
  ),

  route(
    "PATCH /projects/:id/channels/:channelId",
    {
      summary: "Change a channel; a null secret generates a new one",
      access: "owner",
      versioned,
      audit: "channel.changed",
      subject,
      body: MergePatch,
      reply: Channel,
    },
    async ({ store, command, user, params, body }) => {
      const before = await getDestination(store, keyOf(params));
      const destination = await vetChannel(user, patched(ChannelInput, before, body), before);
      return command((tx) => updateChannel(tx, keyOf(params), destination, before));
    },
  ),

  route(
    "DELETE /projects/:id/channels/:channelId",
    {
      summary: "Delete a channel, and what it has yet to be sent",
      access: "owner",
      audit: "channel.deleted",
      subject,
    },
    ({ command, params }) => command((tx) => deleteChannel(tx, keyOf(params))),
  ),

  route(
    "POST /projects/:id/channels/:channelId/test",
    { summary: "Send a channel one test message", access: "owner", reply: Delivery },
    (call) => sendTest(call, keyOf(call.params), call.signal),
  ),

  route(
    "GET /projects/:id/channels/:channelId/deliveries",
    {
      summary: "List a channel's deliveries, the newest first",
      access: "owner",
      query: Paging,
      reply: listOf(Delivery),
    },
    async ({ store, params, query }) =>
      listDeliveries(store, (await getChannel(store, keyOf(params))).id, query),
  ),
];
