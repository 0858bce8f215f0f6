import { text } from "node:stream/consumers";
import type { Notification } from "../../src/protocol/api/channels.ts";
import { listenOnLoopback } from "./loopback.ts";

export const SECRET_PATH = "/services/T000/B000/path-that-is-a-secret";

type Answer = { status: number; headers?: Record<string, string> } | "hang";

/** A webhook's other end, on loopback. It ends with the test. */
export async function startReceiver() {
  const requests: { path?: string; headers: Record<string, string>; body: string }[] = [];
  const { url, close } = await listenOnLoopback(async (request, response) => {
    const body = await text(request).catch(() => "");
    requests.push({ path: request.url, headers: request.headers as Record<string, string>, body });
    const answer = receiver.answers.shift() ?? receiver.otherwise;
    // Real receivers' error pages often repeat the address.
    if (answer !== "hang") response.writeHead(answer.status, answer.headers).end(request.url);
  });

  const receiver = {
    url: url + SECRET_PATH,
    requests,
    /** For the next requests, in order. */
    answers: [] as Answer[],
    otherwise: { status: 200 } as Answer,
    notifications: (type?: Notification["type"]): Notification[] =>
      requests.map(({ body }) => JSON.parse(body)).filter((each) => each.type === (type ?? each.type)),
    close,
  };
  return receiver;
}
