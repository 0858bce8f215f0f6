import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 300_000;
const MARKER = "bench-script-";
/** Long arguments are streamed in pieces, as a real model's are. */
const PIECE_CHARS = 4_096;

export type Call = readonly [tool: string, args: object];

/** The call to make at each step, from 0. Undefined ends the task. */
export type Script = (step: number) => Call | undefined;

/** Several calls in one reply, which the model holds back until they are known. */
type Prompter = () => Promise<readonly Call[]>;

interface PlayOptions {
  replyMs?: number;
}

/** One agent's way through one script. */
export interface Play {
  /** What to ask the agent to do. */
  task: string;
  /** When each request had arrived whole, and when its reply had been sent. */
  exchanges: { arrived: number; sent: number }[];
  /** Resolves with the last reply. Waiting on this, and not on the agent, leaves the agent undisturbed. */
  finished(): Promise<void>;
  /** What the tools returned, as the latest request tells it. */
  results(): string[];
}

export interface Model {
  baseUrl: string;
  play(script: Script | Prompter, options?: PlayOptions): Play;
  close(): void;
}

/** The agent's own time in each step: from the end of one reply to the arrival of the next request. */
export function stepsOf({ exchanges }: Play): number[] {
  return exchanges.slice(1).map(({ arrived }, index) => arrived - (exchanges[index]?.sent ?? Number.NaN));
}

/** An agent offers no tools when it only wants a summary or a title. */
function offersTools(body: Buffer): boolean {
  return body.includes('"tools":[{');
}

/** An OpenAI-compatible model on loopback. It parses no request, so it takes next to no time of its own. */
export async function startModel(): Promise<Model> {
  const plays: (PlayOptions & {
    script: Script | Prompter;
    exchanges: Play["exchanges"];
    last?: Buffer;
    end(): void;
  })[] = [];
  const server = createServer(async (request, response) => {
    const chunks: Buffer[] = [];
    await new Promise((resolve) => request.on("data", (chunk) => chunks.push(chunk)).on("end", resolve));
    const arrived = performance.now();
    const body = Buffer.concat(chunks);
    const at = body.indexOf(MARKER) + MARKER.length;
    const play = plays[Number.parseInt(body.toString("latin1", at, at + 8), 10)];
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (!play || !offersTools(body)) return void response.end(replyOf([], 0, body));

    const step = play.exchanges.length;
    const next = play.script(step);
    const calls = next instanceof Promise ? await next : next ? [next] : [];
    const reply = replyOf(calls, step, body);
    if (play.replyMs) await sleep(play.replyMs);
    // The clock is read first: the agent may well run, on this very core, before `end` returns.
    play.exchanges.push({ arrived, sent: performance.now() });
    response.end(reply);
    play.last = body;
    if (calls.length === 0) play.end();
  });
  server.keepAliveTimeout = PATIENCE_MS;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    play(script, options) {
      const id = plays.length;
      const exchanges: Play["exchanges"] = [];
      const ended = new Promise<void>((end) => plays.push({ ...options, script, exchanges, end }));
      const giveUp = async (): Promise<void> => {
        await sleep(PATIENCE_MS, undefined, { ref: false });
        throw new Error(`The agent never finished: it stopped after ${exchanges.length} steps.`);
      };
      return {
        // On a line of its own, since later runs are told the first lines of earlier tasks.
        task: `Carry out the script.\n${MARKER}${id}.`,
        exchanges,
        finished: () => Promise.race([ended, giveUp()]),
        results: () => resultsIn(plays[id]?.last),
      };
    },
    close: () => server.close().closeAllConnections(),
  };
}

function resultsIn(body: Buffer | undefined): string[] {
  const messages: { role: string; content: string }[] = body ? JSON.parse(body.toString()).messages : [];
  return messages.filter(({ role }) => role === "tool").map(({ content }) => content);
}

function replyOf(calls: readonly Call[], step: number, request: Buffer): Buffer {
  const isLast = calls.length === 0;
  const deltas = isLast
    ? [{ role: "assistant", content: "Done." }]
    : calls.flatMap((call, place) => deltasOf(call, step, place));
  const tokens = Math.round(request.length / 4);
  const events = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    {
      choices: [{ index: 0, delta: {}, finish_reason: isLast ? "stop" : "tool_calls" }],
      usage: { prompt_tokens: tokens, completion_tokens: 20, total_tokens: tokens + 20 },
    },
  ];
  return Buffer.from(
    `${events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("")}data: [DONE]\n\n`,
  );
}

function deltasOf([name, args]: Call, step: number, place: number): object[] {
  const json = JSON.stringify(args);
  return Array.from({ length: Math.ceil(json.length / PIECE_CHARS) }, (_, index) => {
    const piece = json.slice(index * PIECE_CHARS, (index + 1) * PIECE_CHARS);
    const opening = { id: `call_${step}_${place}`, type: "function", function: { name, arguments: piece } };
    const call = index === 0 ? opening : { function: { arguments: piece } };
    return { role: "assistant", tool_calls: [{ index: place, ...call }] };
  });
}
