import type { Config } from "../config.ts";
import { causeOf, codeOf } from "../net/cause.ts";
import { outboundFetch } from "../net/fetch.ts";
import { isLoopback } from "../net/loopback.ts";
import { messageOf } from "../protocol/problem.ts";
import { passed, saidBy, type Verdict, warning, within } from "./finding.ts";
import { sayToOperator } from "./messages.ts";

const FIX = sayToOperator("doctor.check_proxy");

/** Only ever a warning: this machine may have no way to its own public address. */
export async function examinePublicUrl(config: Config, seconds: number): Promise<Verdict> {
  const { publicUrl, databaseUrl, oidc, proxies } = config;
  if (!publicUrl) {
    return databaseUrl || oidc
      ? warning(sayToOperator("doctor.url_needed"))
      : passed(sayToOperator("doctor.url_not_set"));
  }

  const { protocol, hostname } = new URL(publicUrl);
  if (protocol === "http:" && !isLoopback(hostname)) {
    return warning(sayToOperator("doctor.plain_http", { publicUrl }));
  }
  if (protocol === "https:" && proxies === 0) {
    return warning(sayToOperator("doctor.proxies_not_set", { publicUrl }));
  }
  return within(seconds, FIX, (signal) => askHealth(publicUrl, signal)).catch((error: unknown) =>
    warning(saidBy(error)),
  );
}

async function askHealth(url: string, signal: AbortSignal): Promise<Verdict> {
  try {
    const response = await outboundFetch(`${url}/healthz`, { signal, redirect: "manual" });
    return (await response.text()) === '{"status":"ok"}'
      ? passed(sayToOperator("doctor.url_answers", { url }))
      : warning(sayToOperator("doctor.url_not_ready", { url, status: response.status, fix: FIX }));
  } catch (error) {
    const reason = messageOf(causeOf(error)).trim() || codeOf(causeOf(error));
    return warning(sayToOperator("doctor.url_unreachable", { url, reason, fix: FIX }));
  }
}
