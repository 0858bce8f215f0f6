import type { Config } from "../config.ts";
import { causeOf } from "../net/cause.ts";
import { outboundFetch } from "../net/fetch.ts";
import { isLoopback } from "../net/loopback.ts";
import { messageOf } from "../protocol/problem.ts";
import { passed, type Verdict, warning, within } from "./finding.ts";

const ADVICE = "Check that the server is running, the proxy in front of it, and RIDEALONG_PUBLIC_URL.";

/** Only ever a warning: this machine may have no way to its own public address. */
export async function examinePublicUrl(config: Config, seconds: number): Promise<Verdict> {
  const { publicUrl, databaseUrl, oidc, proxies } = config;
  if (!publicUrl) {
    const fact = "Not set, so links work only on this machine.";
    return databaseUrl || oidc
      ? warning(`${fact} Set RIDEALONG_PUBLIC_URL to the address that people open.`)
      : passed(`${fact} For a team, set RIDEALONG_PUBLIC_URL.`);
  }

  const { protocol, hostname } = new URL(publicUrl);
  if (protocol === "http:" && !isLoopback(hostname)) {
    return warning(
      `${publicUrl} is plain HTTP, so passwords cross the network in the clear. Put an HTTPS proxy in front.`,
    );
  }
  if (protocol === "https:" && proxies === 0) {
    return warning(
      `${publicUrl} has a proxy in front, so one person's wrong passwords slow everyone's sign-in. Set RIDEALONG_PROXIES to the number of proxies.`,
    );
  }
  return within(seconds, ADVICE, (signal) => askHealth(publicUrl, signal)).catch((error: unknown) =>
    warning(messageOf(error)),
  );
}

async function askHealth(url: string, signal: AbortSignal): Promise<Verdict> {
  try {
    const response = await outboundFetch(`${url}/healthz`, { signal, redirect: "manual" });
    return (await response.text()) === '{"status":"ok"}'
      ? passed(`${url} answers.`)
      : warning(
          `${url}/healthz gives status ${response.status}, and not a ready Ridealong's reply. ${ADVICE}`,
        );
  } catch (error) {
    const reason = messageOf(causeOf(error)).trim() || "refused";
    return warning(`${url} cannot be reached from here (${reason}). ${ADVICE}`);
  }
}
