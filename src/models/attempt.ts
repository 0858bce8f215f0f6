import { type Endpoint, send } from "./endpoint.ts";
import { connectionFailure, responseFailure } from "./failures.ts";
import { Setback } from "./retry.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `work` with a fetch for streams. Cancelling, a stall or a broken connection ends the attempt at
 * once and with its own error, however the SDK in between would have wrapped or swallowed it.
 */
export async function attempt<T>(
  endpoint: Endpoint,
  { signal, stallSeconds }: { signal: AbortSignal; stallSeconds: number },
  work: (streamingFetch: typeof fetch) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const failed = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  const fail = (reason: unknown): void => controller.abort(reason);
  const cancel = (): void => fail(signal.reason);
  const stall = setTimeout(
    () => fail(new Setback(`The model sent nothing for ${stallSeconds} s.`)),
    Math.min(stallSeconds * 1000, LONGEST_TIMER_MS),
  );

  async function openStream(url: string, init?: RequestInit): Promise<Response> {
    stall.refresh();
    const response = await send(endpoint, url, { ...init, signal: controller.signal });
    stall.refresh();
    // A wrong base URL often answers 200, with a home page or an error.
    if (!response.body || /text\/html|application\/json/.test(response.headers.get("content-type") ?? "")) {
      throw await responseFailure(endpoint, response);
    }
    const reader = response.body.getReader();
    const watched = new ReadableStream<Uint8Array>({
      async pull(stream) {
        try {
          const { done, value } = await reader.read();
          stall.refresh();
          if (done) stream.close();
          else stream.enqueue(value);
        } catch (error) {
          fail(connectionFailure(endpoint, error));
          throw error;
        }
      },
    });
    return new Response(watched, { headers: response.headers });
  }

  const streamingFetch: typeof fetch = (url, init) =>
    openStream(String(url), init).catch((error: unknown) => {
      fail(error);
      throw error;
    });

  signal.addEventListener("abort", cancel);
  try {
    return await Promise.race([failed, work(streamingFetch)]);
  } catch (error) {
    fail(error);
    throw error;
  } finally {
    clearTimeout(stall);
    signal.removeEventListener("abort", cancel);
  }
}
