import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";

const LOOPBACK = "localhost,127.0.0.1,[::1]";

let dispatcher: EnvHttpProxyAgent | undefined;

/**
 * The one way out of the process. It obeys HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own
 * fetch does not. It has no deadlines of its own: every caller brings a signal.
 */
export const outboundFetch: typeof fetch = (input, init) => {
  dispatcher ??= new EnvHttpProxyAgent({
    noProxy: [process.env.no_proxy ?? process.env.NO_PROXY, LOOPBACK].filter(Boolean).join(","),
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  // Node's types and undici's describe the same objects under different names.
  return (undiciFetch as unknown as typeof fetch)(input, { ...init, dispatcher } as unknown as RequestInit);
};
