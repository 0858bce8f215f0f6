import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import type { ChangedFile } from "../../src/protocol/api/changes.ts";
import type { Run } from "../../src/protocol/api/run.ts";
import type { Comment } from "../../src/protocol/run/comments.ts";
import type { RunEvent } from "../../src/protocol/run/events.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";

const PATIENCE_MS = 25_000;
// Asking takes time from the server that is being waited for.
const FIRST_PAUSE_MS = 30;
const LONGEST_PAUSE_MS = 120;

export type ApiClient = ReturnType<typeof createApiClient>;

/** Speaks to the server as a script would. `send` gives any reply; the rest throw unless it succeeded. */
export function createApiClient(baseUrl: () => string, token: string) {
  async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await request(`${baseUrl()}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
      // A connection that was kept could be to a server that the test has since stopped.
      reset: true,
    });
    const text = await response.body.text();
    const fields = new Headers(
      Object.entries(response.headers).flatMap(([name, values = []]) =>
        [values].flat().map((value): [string, string] => [name, value]),
      ),
    );
    const isJson = fields.get("content-type")?.includes("json");
    return {
      status: response.statusCode,
      headers: fields,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  const succeeding = (method: string) => async (path: string, body?: unknown) => {
    const reply = await send(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  };
  const get = succeeding("GET");

  async function until(id: string, isThere: (run: Run) => unknown): Promise<Run> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(1.5 * pause, LONGEST_PAUSE_MS)) {
      const run: Run = await get(`/runs/${id}`);
      if (isThere(run)) return run;
      if (Date.now() > deadline) throw new Error(`The run never got there: ${JSON.stringify(run)}`);
      await sleep(pause);
    }
  }

  return {
    send,
    get,
    post: succeeding("POST"),
    put: succeeding("PUT"),
    patch: succeeding("PATCH"),
    delete: succeeding("DELETE"),
    until,
    ended: (id: string) => until(id, (run) => hasEnded(run) && run.publication?.status !== "publishing"),
    async waiting(id: string): Promise<Run> {
      const run = await until(id, (run) => run.status === "waiting" || hasEnded(run));
      if (hasEnded(run)) throw new Error(`The run ended instead of waiting: ${JSON.stringify(run)}`);
      return run;
    },
    events: async (id: string): Promise<RunEvent[]> => (await get(`/runs/${id}/events`)).items,
    changes: async (id: string): Promise<ChangedFile[]> => (await get(`/runs/${id}/changes`)).items,
    comments: async (id: string): Promise<Comment[]> => (await get(`/runs/${id}/comments`)).items,
  };
}
