import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { outboundFetch } from "../net/fetch.ts";
import { Problem } from "../protocol/problem.ts";

export function httpTransport(
  url: string,
  token: string | undefined,
  mostBytes: number,
): StreamableHTTPClientTransport {
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: token ? { authorization: `Bearer ${token}` } : {} },
    redirectPolicy: "same-origin",
    fetch: async (input, init) => limited(await outboundFetch(input, init), mostBytes),
  });
}

/** The client holds a whole reply in memory before anything can cut it. */
function limited(response: Response, mostBytes: number): Response {
  if (!response.body) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > mostBytes) throw new Problem("too_large", "The server's reply was too large to read.");
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
