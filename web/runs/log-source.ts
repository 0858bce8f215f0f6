import { API_ROOT, api, READ_MS } from "../api/client.ts";
import type { LogSource } from "./follow-log.ts";

/** Few enough that neither the server nor the page is held up by one reply. */
const PAGE_EVENTS = 2_000;

export function logSourceOf(runId: string): LogSource {
  const path = `/runs/${encodeURIComponent(runId)}`;
  const get = <Reply>(rest: string, signal: AbortSignal): Promise<Reply> =>
    api.get(`${path}/${rest}`, { signal: AbortSignal.any([signal, AbortSignal.timeout(READ_MS)]) });
  return {
    open: (signal) => get("snapshot", signal),
    read: (after, signal) => get(`events?after=${after}&limit=${PAGE_EVENTS}`, signal),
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
