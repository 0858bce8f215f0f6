import { API_ROOT, api } from "../api/client.ts";
import type { LogSource } from "./follow-log.ts";

const PAGE_EVENTS = 5_000;
const READ_MS = 30_000;

export function logSourceOf(runId: string): LogSource {
  const path = `/runs/${encodeURIComponent(runId)}`;
  return {
    read: (after, signal) =>
      api.get(`${path}/events?after=${after}&limit=${PAGE_EVENTS}`, {
        signal: AbortSignal.any([signal, AbortSignal.timeout(READ_MS)]),
      }),
    dial(after, onMessage, onClose) {
      const origin = location.origin.replace(/^http/, "ws");
      const socket = new WebSocket(`${origin}${API_ROOT}${path}/socket?after=${after}`);
      socket.onmessage = ({ data }) => onMessage(JSON.parse(data));
      socket.onclose = onClose;
      return () => {
        socket.onmessage = null;
        socket.onclose = null;
        socket.close();
      };
    },
  };
}
