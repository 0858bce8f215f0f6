import { causeOf } from "../../net/cause.ts";
import { redact } from "../../net/redact.ts";
import { messageOf, Problem, type ProblemKind } from "../../protocol/problem.ts";
import type { Address, Target } from "./target.ts";

const KINDS: Record<number, ProblemKind> = {
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
};
/** What a proxy, or the server itself, answers during a restart. */
const RESTARTING = [502, 503, 504];

/** A `Problem` is the server's last word. Any other error is worth another try. */
export async function refusalIn(response: Response, { url, token }: Address): Promise<Error> {
  const { status } = response;
  const detail = detailIn(await response.text());
  // The server is stopping, or has lost its database for now.
  if (detail && status === 503) return new Error(detail.replace(/\.$/, ""));
  if (detail) return new Problem(KINDS[status] ?? "invalid", redact(detail, [token]));
  if (RESTARTING.includes(status)) return new Error(`it answers ${status}`);
  return new Problem(
    "unreachable",
    `What answers at ${url} is not Ridealong: it gave status ${status}. Check RIDEALONG_URL.`,
  );
}

function detailIn(body: string): string | undefined {
  try {
    const { detail } = JSON.parse(body);
    return typeof detail === "string" ? detail : undefined;
  } catch {
    return undefined;
  }
}

/** The request never left, so it cannot have acted. */
export function isNobodyThere(error: unknown): boolean {
  return /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/.test(
    codeOf(error),
  );
}

/** Waiting does not mend a certificate, or a port that speaks another protocol. */
export function isFinal(error: unknown): boolean {
  return /CERT|SSL|TLS|SIGNATURE|^HPE_/.test(codeOf(error)) || messageOf(causeOf(error)) === "bad port";
}

export function unreachable({ url }: Address, error: unknown): Problem {
  const reason = messageOf(causeOf(error)).trim() || codeOf(error);
  return new Problem(
    "unreachable",
    `Cannot reach the server at ${url}: ${reason}. Check that it is running, and RIDEALONG_URL if you set it.`,
  );
}

export function noServer(target: Target): Problem {
  const where = target.kind === "local" ? `on the data folder ${target.dataDir}` : `at ${target.url}`;
  return new Problem(
    "unreachable",
    `No server is running ${where}. Start one with \`ridealong serve\`, or set RIDEALONG_URL and RIDEALONG_TOKEN.`,
  );
}

function codeOf(error: unknown): string {
  const cause = causeOf(error);
  return cause instanceof Error && "code" in cause ? String(cause.code) : "";
}
