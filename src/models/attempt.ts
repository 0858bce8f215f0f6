import { outboundPost } from "../net/fetch.ts";
import { withOwnHeaders } from "./endpoint.ts";
import { connectionFailure, responseFailure } from "./failures.ts";
import { say } from "./messages.ts";
import type { Endpoint } from "./model.ts";
import { TransientFailure } from "./retry.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How many stall limits in a row a server that is known to be working may stay silent for. */
const SILENCES_AT_WORK = 20;

/** Takes each piece of a reply as it arrives, and gives what is to be read in its place. */
export type Sieve = (chunk: Uint8Array) => Promise<Uint8Array>;

export type Send = (url: Parameters<typeof fetch>[0], init?: RequestInit, sieve?: Sieve) => Promise<Response>;

interface Patience {
  signal: AbortSignal;
  stallSeconds: number;
  /** Asked when the server has been silent for that long. */
  isAtWork?(): Promise<boolean>;
}

/**
 * Runs `work` with a fetch for streams. Cancelling, a stall or a broken connection ends the attempt at
 * once and with its own error, however the SDK in between would have wrapped or swallowed it.
 */
export async function attempt<T>(
  endpoint: Endpoint,
  { signal, stallSeconds, isAtWork }: Patience,
  work: (send: Send) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const failed = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  const fail = (reason: unknown): void => controller.abort(reason);
  const cancel = (): void => fail(signal.reason);
  const stall = setTimeout(onSilence, Math.min(stallSeconds * 1000, LONGEST_TIMER_MS));
  let silences = 0;

  async function onSilence(): Promise<void> {
    const goesOn = ++silences < SILENCES_AT_WORK && (await isAtWork?.());
    if (goesOn) stall.refresh();
    else if (silences > 0) {
      fail(
        new TransientFailure(say("model.stalled", { seconds: stallSeconds * silences }), { stalled: true }),
      );
    }
  }

  function heard(): void {
    silences = 0;
    stall.refresh();
  }

  async function openStream(url: string, init: RequestInit | undefined, sieve: Sieve): Promise<Response> {
    heard();
    const request = { ...init, headers: withOwnHeaders(endpoint, init?.headers), signal: controller.signal };
    const {
      statusCode: status,
      headers: fields,
      body,
    } = await outboundPost(url, request).catch((error: unknown) => {
      controller.signal.throwIfAborted();
      throw connectionFailure(endpoint, error);
    });
    heard();
    const headers = Object.entries(fields).map(([name, value]): [string, string] => [name, String(value)]);
    const wrongKinds =
      request.headers.get("accept") === "application/json" ? /text\/html/ : /text\/html|application\/json/;
    // A redirect is not followed, since the key would go along. A wrong base URL often answers 200, with a home page.
    if (status !== 200 || wrongKinds.test(String(fields["content-type"]))) {
      throw await responseFailure(endpoint, { status, headers: new Headers(headers), body });
    }
    const chunks = body[Symbol.asyncIterator]();
    const watched = new ReadableStream<Uint8Array>({
      async pull(stream) {
        const { done, value } = await chunks.next().catch((error: unknown) => {
          fail(connectionFailure(endpoint, error));
          throw error;
        });
        heard();
        if (done) stream.close();
        else stream.enqueue(await sieve(value));
      },
    });
    return new Response(watched, { headers });
  }

  const send: Send = (url, init, sieve = async (chunk) => chunk) =>
    openStream(String(url), init, sieve).catch((error: unknown) => {
      fail(error);
      throw error;
    });

  signal.addEventListener("abort", cancel);
  try {
    return await Promise.race([failed, work(send)]);
  } finally {
    // Hangs up on a server that is still sending.
    fail(null);
    clearTimeout(stall);
    signal.removeEventListener("abort", cancel);
  }
}
