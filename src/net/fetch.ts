import { EnvHttpProxyAgent, request, fetch as undiciFetch } from "undici";

// The ways out of the process. They obey HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own fetch
// does not. They have no deadlines of their own: every caller brings a signal.

const LOOPBACK = "localhost,127.0.0.1,[::1]";

let agent: EnvHttpProxyAgent | undefined;

function dispatcher(): EnvHttpProxyAgent {
  agent ??= new EnvHttpProxyAgent({
    noProxy: [process.env.no_proxy ?? process.env.NO_PROXY, LOOPBACK].filter(Boolean).join(","),
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  return agent;
}

// Node's types and undici's describe the same objects under different names.
export const outboundFetch: typeof fetch = (input, init) =>
  (undiciFetch as unknown as typeof fetch)(input, {
    ...init,
    dispatcher: dispatcher(),
  } as unknown as RequestInit);

/** Posts text or bytes without fetch's copies of the body, which cost more than a millisecond on a long conversation. */
export function outboundPost(
  url: string,
  { headers, body, signal }: RequestInit,
): ReturnType<typeof request<null>> {
  const fields = Object.fromEntries(new Headers(headers));
  return request(url, {
    method: "POST",
    headers: fields,
    body: Buffer.isBuffer(body) ? body : String(body),
    signal,
    dispatcher: dispatcher(),
  });
}
