import { STATUS_CODES } from "node:http";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";

export const ProblemDetails = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
});

/** An error as RFC 9457 has it. */
export function problemReply(c: Context, status: ContentfulStatusCode, detail: string): Response {
  if (status === 401) c.header("WWW-Authenticate", "Bearer");
  const problem = { type: "about:blank", title: STATUS_CODES[status], status, detail };
  return c.body(JSON.stringify(problem), status, { "Content-Type": "application/problem+json" });
}
