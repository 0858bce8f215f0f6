import type { JsonObject } from "../../protocol/json.ts";
import type { Problem } from "../../protocol/problem.ts";
import { Refused } from "../failures.ts";
import { say } from "../messages.ts";
import { ContextOverflow } from "../model.ts";
import { TransientFailure } from "../retry.ts";
import type { Format } from "./format.ts";
import { serverSentEvent } from "./hear.ts";

export type Failure = Problem | ContextOverflow;

/** What the agent gets for one request: JSON, unless a stream was opened. */
export interface Answer {
  hungUp: AbortSignal;
  /** Opens the stream, and returns what adds to it. */
  stream(format: Format): (events: string) => void;
  end(rest: string): void;
  fail(failure: Failure): void;
}

export function answerBy(respond: (response: Response) => void): Answer {
  const hangUp = new AbortController();
  let open: { format: Format; events: ReadableStreamDefaultController<Uint8Array> } | undefined;
  let isOver = false;

  function write(events: string): void {
    if (!isOver && !hangUp.signal.aborted) open?.events.enqueue(Buffer.from(events));
  }

  function end(rest: string, { status, headers }: Head = {}): void {
    if (!open)
      respond(new Response(rest, { status, headers: { ...headers, "content-type": "application/json" } }));
    write(rest);
    isOver = true;
    if (!hangUp.signal.aborted) open?.events.close();
  }

  return {
    hungUp: hangUp.signal,
    end,
    stream(format) {
      const body = new ReadableStream<Uint8Array>({
        start(events) {
          open = { format, events };
        },
        cancel: () => hangUp.abort(),
      });
      respond(new Response(body, { headers: { "content-type": "text/event-stream" } }));
      return write;
    },
    fail(failure) {
      const { error, ...head } = inAgentsTerms(failure);
      if (!open) return end(JSON.stringify({ type: "error", error }), head);
      const { event, data } = open.format.errorEvent(error);
      end(serverSentEvent(event, JSON.stringify(data)));
    },
  };
}

interface Head {
  status?: number;
  headers?: Record<string, string>;
}

/** Agents try again after a 503 and never after a 400, and know an overflow by its code or the provider's words. */
function inAgentsTerms(failure: Failure): Head & { error: JsonObject } {
  if (failure instanceof TransientFailure) {
    const { waitMs } = failure.details;
    return {
      status: 503,
      headers: waitMs === undefined ? {} : { "retry-after": String(Math.ceil(waitMs / 1000)) },
      error: { type: "overloaded_error", code: "server_error", message: failure.message },
    };
  }
  const type = "invalid_request_error";
  if (failure instanceof ContextOverflow) {
    return { status: 400, error: { type, code: "context_length_exceeded", message: failure.message } };
  }
  // Such a refusal may quote a part of the key, which redacting cannot find.
  const isAboutKey = failure instanceof Refused && [401, 403].includes(Number(failure.said.params?.status));
  const { text: message } = isAboutKey ? say("model.fix.key") : failure.said;
  const status = [401, 404, 413].includes(failure.status) ? failure.status : 400;
  return { status, error: { type, code: failure.said.code, message } };
}
