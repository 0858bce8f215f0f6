import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { FILE_COUNT, sourcePath } from "./repository.ts";

export const STEPS = 60;

export interface InstantModel {
  baseUrl: string;
  /** For each run, when each of its requests had arrived whole and when its reply had been sent. */
  exchanges: Map<number, { arrived: number; sent: number }[]>;
  close(): void;
}

/** Twenty times over: read a file, change one of its lines, write a new file of 30 lines. */
function callAt(run: number, step: number): [string, object] {
  const round = Math.floor(step / 3);
  const path = sourcePath((run * 20 + round) % FILE_COUNT);
  if (step % 3 === 0) return ["read_file", { path }];
  if (step % 3 === 1)
    return ["edit_file", { path, old_text: 'state = "original"', new_text: 'state = "edited"' }];
  const content = Array.from(
    { length: 30 },
    (_, line) => `Line ${line} of note ${round}, as the benchmark's model wrote it.\n`,
  );
  return ["write_file", { path: `notes/${run}/${round}.txt`, content: content.join("") }];
}

/** An OpenAI-compatible model that takes no time, so all the time between its replies and requests is Ridealong's. */
export async function startInstantModel(): Promise<InstantModel> {
  const exchanges: InstantModel["exchanges"] = new Map();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const arrived = performance.now();
    const messages: { role: string; content: string }[] = JSON.parse(body).messages;
    const run = Number(messages.find(({ role }) => role === "user")?.content.match(/\d+/)?.[0]);
    const step = messages.filter(({ role }) => role === "tool").length;
    const [name, args] = callAt(run, step);
    const call = {
      index: 0,
      id: `call_${step}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    };
    const choice =
      step < STEPS
        ? { delta: { role: "assistant", tool_calls: [call] }, finish_reason: "tool_calls" }
        : { delta: { role: "assistant", content: "Done." }, finish_reason: "stop" };
    const usage = { prompt_tokens: Math.round(body.length / 4), completion_tokens: 20 };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }], usage })}\n\ndata: [DONE]\n\n`,
    );
    exchanges.set(run, [...(exchanges.get(run) ?? []), { arrived, sent: performance.now() }]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    exchanges,
    close: () => server.close().closeAllConnections(),
  };
}
