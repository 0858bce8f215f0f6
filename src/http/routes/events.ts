import { upgradeWebSocket } from "@hono/node-server";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { readCall } from "../../drivers/call-details.ts";
import { CallDetails } from "../../protocol/api/run.ts";
import { Problem } from "../../protocol/problem.ts";
import { RunEvent } from "../../protocol/run/events.ts";
import type { Snapshot } from "../../protocol/run/state.ts";
import { readEvents } from "../../runs/event-rows.ts";
import { compressedJson } from "../compressed.ts";
import { followRun } from "../follow.ts";
import { sayToOperator } from "../messages.ts";
import { listOf, route, validate } from "../route.ts";

const Seq = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const Cursor = z.object({ after: Seq.default(0) });
const EventPage = Cursor.extend({ cursor: Seq.optional(), limit: Seq.min(1).max(5_000).default(5_000) });
/** Several screens of the feed. */
const SNAPSHOT_EVENTS = 500;

export const eventRoutes = [
  route(
    "GET /runs/:id/events",
    { summary: "Read a run's log", access: "viewer", query: EventPage, reply: listOf(RunEvent) },
    async ({ store, params, query, http }) => {
      const items = await readEvents(store, params.id, {
        after: query.cursor ?? query.after,
        limit: query.limit,
      });
      const nextCursor = items.length === query.limit ? String(items.at(-1)?.seq) : undefined;
      return compressedJson(http, { items, nextCursor });
    },
  ),

  route(
    "GET /runs/:id/snapshot",
    {
      summary: "Read what the page opens a run with; its shape changes between versions",
      access: "viewer",
      reply: "application/json",
    },
    async ({ store, log, params, http }) => {
      const state = await log.read(store, params.id);
      // The run may have moved on since, and the events must end where the state does.
      const limit = Math.min(SNAPSHOT_EVENTS, state.seq);
      const events = await readEvents(store, state.id, { after: state.seq - limit, limit });
      return compressedJson(http, { state, events } satisfies Snapshot);
    },
  ),

  route(
    "GET /runs/:id/stream",
    {
      summary: "Follow a run's log; resumes from Last-Event-ID",
      access: "viewer",
      query: Cursor,
      reply: "text/event-stream",
    },
    async (call) => {
      const runId = call.params.id;
      const { after } = validate(Cursor, {
        after: call.http.req.header("Last-Event-ID") ?? call.query.after,
      });
      call.http.header("X-Accel-Buffering", "no");
      return streamSSE(call.http, async (stream) => {
        const gone = new AbortController();
        stream.onAbort(() => gone.abort());
        for await (const message of followRun(call, { runId, after, signal: gone.signal })) {
          if (message.kind === "heartbeat") await stream.write(": heartbeat\n\n");
          if (message.kind !== "events") continue;
          await stream.write(
            message.events.map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
          );
        }
      });
    },
  ),

  // A browser allows six HTTP connections to a host, so the page's seventh tab could not use the stream.
  route(
    "GET /runs/:id/socket",
    {
      summary: "Follow a run's log and its streaming text over a WebSocket",
      access: "viewer",
      query: Cursor,
      reply: "application/json",
    },
    async (call) => {
      const runId = call.params.id;
      if (call.http.req.header("Upgrade")?.toLowerCase() !== "websocket") {
        throw new Problem("invalid", sayToOperator("request.websocket_only"));
      }
      const gone = new AbortController();
      return upgradeWebSocket(call.http, {
        async onOpen(_event, socket) {
          try {
            for await (const message of followRun(call, {
              runId,
              after: call.query.after,
              signal: gone.signal,
            })) {
              socket.send(JSON.stringify(message));
            }
          } catch (error) {
            call.logger.warn({ err: error, runId }, "closed a socket");
          }
          socket.close();
        },
        onClose: () => gone.abort(),
      });
    },
  ),

  route(
    "GET /runs/:id/calls/:reply/:index",
    { summary: "Read a tool call's arguments and result", access: "viewer", reply: CallDetails },
    async ({ store, log, params, http }) => {
      const state = await log.read(store, params.id);
      const json = await readCall(store, state, validate(z.object({ reply: Seq, index: Seq }), params));
      return http.body(json, 200, { "Content-Type": "application/json" });
    },
  ),
];
