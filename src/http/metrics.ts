import { type Context, Hono } from "hono";
import type { Metrics } from "../metrics/types.ts";
import { Problem } from "../protocol/problem.ts";
import type { ApiContext } from "./context.ts";
import { sayToOperator } from "./messages.ts";
import { problemReply } from "./problems.ts";
import { bearerOf, isSameToken } from "./sign-in/bearer.ts";
import { authenticate } from "./sign-in/sign-in.ts";

/** `GET /metrics`, for the metrics token or an admin. The token needs no database, so it works in an outage. */
export function metricsApp(context: ApiContext): Hono {
  return new Hono().get("/metrics", async (c) => {
    if (!hasToken(c, context.metricsToken) && !(await authenticate(context, c)).user.isAdmin)
      throw new Problem("forbidden", sayToOperator("metrics.admin_only"));
    return reply(c, context.metrics);
  });
}

/** All that a worker serves. Nobody signs in to a worker, so only the token opens it. */
export function workerMetricsApp({
  metrics,
  metricsToken,
}: {
  metrics: Metrics;
  metricsToken?: string;
}): Hono {
  if (!metricsToken) {
    throw new Problem("invalid", sayToOperator("metrics.token_not_set"));
  }
  return new Hono().get("/metrics", (c) =>
    hasToken(c, metricsToken)
      ? reply(c, metrics)
      : problemReply(c, 401, sayToOperator("metrics.token_needed")),
  );
}

function hasToken(c: Context, token: string | undefined): boolean {
  const given = bearerOf(c);
  return !!token && !!given && isSameToken(given, token);
}

async function reply(c: Context, metrics: Metrics): Promise<Response> {
  return c.body(await metrics.render(), 200, {
    "Content-Type": "text/plain; version=0.0.4; charset=utf-8",
    "Cache-Control": "no-store",
  });
}
