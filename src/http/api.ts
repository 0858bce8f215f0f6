import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { LIMITS } from "../protocol/limits.ts";
import { Problem } from "../protocol/problem.ts";
import { isOutage } from "../store/failures.ts";
import { healthOf } from "../worker/context.ts";
import type { ApiContext } from "./context.ts";
import { say } from "./messages.ts";
import { metricsApp } from "./metrics.ts";
import { describeApi } from "./openapi.ts";
import { originChecks } from "./origin-checks.ts";
import { servePage } from "./page.ts";
import { problemReply } from "./problems.ts";
import { requestLog } from "./request-log.ts";
import { accountRoutes } from "./routes/account.ts";
import { agentRoutes } from "./routes/agents.ts";
import { architectureRoutes } from "./routes/architecture.ts";
import { auditRoutes } from "./routes/audit.ts";
import { changeRoutes } from "./routes/changes.ts";
import { channelRoutes } from "./routes/channels.ts";
import { checkRoutes } from "./routes/checks.ts";
import { connectorRoutes } from "./routes/connectors.ts";
import { deliveryRoutes } from "./routes/delivery.ts";
import { dependentRoutes } from "./routes/dependents.ts";
import { eventRoutes } from "./routes/events.ts";
import { feedbackRoutes } from "./routes/feedback.ts";
import { memberRoutes } from "./routes/members.ts";
import { memoryRoutes } from "./routes/memories.ts";
import { profileRoutes } from "./routes/profiles.ts";
import { projectRoutes } from "./routes/projects.ts";
import { providerRoutes } from "./routes/providers.ts";
import { reviewRoutes } from "./routes/review.ts";
import { ruleRoutes } from "./routes/rules.ts";
import { runRoutes } from "./routes/runs.ts";
import { sandboxRoutes } from "./routes/sandbox.ts";
import { scheduleRoutes } from "./routes/schedules.ts";
import { sessionRoutes } from "./routes/sessions.ts";
import { usageRoutes } from "./routes/usage.ts";
import { userRoutes } from "./routes/users.ts";
import { oidcApp } from "./sign-in/oidc.ts";
import { authenticate, signIn } from "./sign-in/sign-in.ts";

const PREFIX = "/api/v1";

const ROUTES = [
  ...sessionRoutes,
  ...accountRoutes,
  ...userRoutes,
  ...providerRoutes,
  ...agentRoutes,
  ...profileRoutes,
  ...projectRoutes,
  ...dependentRoutes,
  ...memberRoutes,
  ...auditRoutes,
  ...ruleRoutes,
  ...architectureRoutes,
  ...memoryRoutes,
  ...connectorRoutes,
  ...checkRoutes,
  ...sandboxRoutes,
  ...scheduleRoutes,
  ...channelRoutes,
  ...feedbackRoutes,
  ...usageRoutes,
  ...runRoutes,
  ...deliveryRoutes,
  ...eventRoutes,
  ...changeRoutes,
  ...reviewRoutes,
];

const SELF = ["'self'"];
const CONTENT_POLICY = {
  defaultSrc: SELF,
  styleSrc: [...SELF, "'unsafe-inline'"],
  imgSrc: [...SELF, "data:"],
  baseUri: ["'none'"],
  objectSrc: ["'none'"],
  formAction: SELF,
  frameAncestors: ["'none'"],
};

export function createApi(context: ApiContext): Hono {
  const app = new Hono();
  app.use(requestLog(context));
  app.route("/", metricsApp(context));
  app.get("/healthz", (c) => {
    const status = healthOf(context);
    return c.json({ status }, status === "ok" ? 200 : 503);
  });
  app.use(secureHeaders({ contentSecurityPolicy: CONTENT_POLICY, strictTransportSecurity: false }));
  app.use(originChecks(context.publicUrl));
  app.use(async (c, next) => {
    c.header("Cache-Control", "no-store");
    await next();
  });
  app.use(bodyLimit({ maxSize: LIMITS.requestBytes, onError: tooLarge }));

  app.on(["GET", "POST"], "/login", (c) => signIn(context, c));
  app.route("/", oidcApp(context));
  for (const route of ROUTES) {
    app.on(route.method, PREFIX + route.path, (c) => route.respond(context, c));
  }
  app.get(`${PREFIX}/openapi.json`, async (c) => {
    await authenticate(context, c);
    return c.json(describeApi(ROUTES));
  });
  app.all("/api/*", (c) => c.notFound());
  app.route("/", servePage(context.pageDir));

  app.notFound((c) =>
    problemReply(c, 404, say("not_found.route", { method: c.req.method, path: c.req.path })),
  );
  app.onError((error, c) => {
    if (error instanceof Problem) return problemReply(c, error.status, error.said);
    if (!c.req.raw.signal.aborted) context.logger.error({ err: error, path: c.req.path }, "request failed");
    if (isOutage(error)) return problemReply(c, 507, say("server.disk_full"));
    return problemReply(c, 500, say("server.unexpected_error"));
  });
  return app;
}

function tooLarge(): never {
  throw new Problem("too_large", say("request.too_large", { megabytes: LIMITS.requestBytes / 1024 / 1024 }));
}
