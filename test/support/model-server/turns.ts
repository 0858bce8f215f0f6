import type { SeenRequest } from "./server.ts";

export interface TurnCall {
  name: string;
  args?: unknown;
  /** Sent in place of `args`, so it need not be JSON. */
  rawArguments?: string;
  id?: string;
  /** Only Responses has these. A custom tool's input is `rawArguments`, and a search is for tools. */
  kind?: "custom" | "search";
  namespace?: string;
}

/** What the model does in answer to one request. */
export interface Turn {
  text?: string;
  /** Goes out signed, and must come back identical. */
  reasoning?: string;
  /** Anthropic's note on progress: a signed thinking block, whose text comes only when asked for. */
  note?: string;
  calls?: TurnCall[];
  /** Only Anthropic and Google have a word for `malformed`, and only Anthropic for `overflow`. */
  stop?: "length" | "refusal" | "malformed" | "overflow";
  /** `input` leaves out `cacheRead`. By default, a token is four characters. */
  usage?: { input: number; output: number; cacheRead?: number };
  /** Leaves token counts out of the reply, as some servers and gateways do. */
  omitUsage?: "all" | "input" | "output";
  /** Replaces the end of the stream, after its text and calls. */
  breakOff?: "stall" | "error_frame" | "close" | "reset";
  /** Takes the place of the whole stream, or with `failure` of its body. It may be endless. */
  raw?: Iterable<string>;
  failure?: { status: number; body?: string | object; headers?: Record<string, string> };
  /** Awaited once the text is out. */
  pause?(request: SeenRequest): Promise<void>;
}

interface HeldTurn extends Turn {
  arrived: Promise<SeenRequest>;
  release(): void;
}

export function say(text: string): Turn {
  return { text };
}

export function call(name: string, args: unknown = {}): Turn {
  return calls([name, args]);
}

export function calls(...list: [name: string, args: unknown][]): Turn {
  return { calls: list.map(([name, args]) => ({ name, args })) };
}

/** A string is the message, in the format's own error shape. An object is the whole body. */
export function fail(status: number, body?: string | object, headers?: Record<string, string>): Turn {
  return { failure: { status, body, headers } };
}

/** Streams the turn's text, then waits to be released. */
export function hold(turn: Turn): HeldTurn {
  let arrive: (request: SeenRequest) => void;
  let release = (): void => {};
  const arrived = new Promise<SeenRequest>((resolve) => {
    arrive = resolve;
  });
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const pause = (request: SeenRequest): Promise<void> => {
    arrive(request);
    return released;
  };
  return { ...turn, arrived, release, pause };
}
