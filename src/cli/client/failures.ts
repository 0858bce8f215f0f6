import { z } from "zod";
import { causeOf, codeOf } from "../../net/cause.ts";
import { redact } from "../../net/redact.ts";
import { Coded } from "../../protocol/coded.ts";
import { messageOf, Problem, type ProblemKind } from "../../protocol/problem.ts";
import { sayToOperator } from "../messages.ts";
import type { Address, Target } from "./target.ts";

const KINDS: Record<number, ProblemKind> = {
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  503: "unavailable",
};
/** What a proxy answers during a restart. */
const RESTARTING = [502, 503, 504];

const ProblemReply = Coded.extend({ detail: z.string() });

/** `unavailable` is worth another try: the server is stopping, or has lost its database for now. */
export async function refusalIn(response: Response, { url, token }: Address): Promise<Problem> {
  const { status } = response;
  const reply = problemIn(await response.text());
  if (reply) {
    const kind = KINDS[status] ?? "invalid";
    return new Problem(kind, { code: reply.code ?? kind, text: redact(reply.detail, [token]) });
  }
  return RESTARTING.includes(status)
    ? new Problem("unavailable", sayToOperator("cli.proxy_answered", { status }))
    : new Problem("unreachable", sayToOperator("cli.not_ridealong", { url, status }));
}

function problemIn(body: string): z.infer<typeof ProblemReply> | undefined {
  try {
    return ProblemReply.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** The request never left, so it cannot have acted. */
export function isNobodyThere(error: unknown): boolean {
  return /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/.test(
    codeOf(causeOf(error)),
  );
}

/** Waiting does not mend a certificate, or a port that speaks another protocol. */
export function isFinal(error: unknown): boolean {
  return (
    /CERT|SSL|TLS|SIGNATURE|^HPE_/.test(codeOf(causeOf(error))) || messageOf(causeOf(error)) === "bad port"
  );
}

export function unreachable({ url }: Address, error: unknown): Problem {
  if (error instanceof Problem)
    return new Problem("unreachable", sayToOperator("cli.unavailable", { url, why: error.said }));
  const reason = messageOf(causeOf(error)).trim() || codeOf(causeOf(error));
  return new Problem("unreachable", sayToOperator("cli.unreachable", { url, reason }));
}

export function noServer(target: Target): Problem {
  const said =
    target.kind === "local"
      ? sayToOperator("cli.no_local_server", { dataDir: target.dataDir })
      : sayToOperator("cli.no_server", { url: target.url });
  return new Problem("unreachable", said);
}
