import { ProjectUsage, UsageQuery } from "../../protocol/api/usage.ts";
import { usageCsv } from "../../usage/csv.ts";
import { periodOf } from "../../usage/period.ts";
import { usageOf } from "../../usage/report.ts";
import { route } from "../route.ts";

export const usageRoutes = [
  route(
    "GET /projects/:id/usage",
    {
      summary: "Read what a project's runs cost, and what came of them",
      access: "viewer",
      query: UsageQuery,
      reply: ProjectUsage,
    },
    ({ store, params, query }) => usageOf(store, params.id, periodOf(query)),
  ),

  route(
    "GET /projects/:id/usage.csv",
    { summary: "Download each run's cost by day", access: "viewer", query: UsageQuery, reply: "text/csv" },
    async ({ store, params, query, http }) => {
      const period = periodOf(query);
      return http.body(await usageCsv(store, params.id, period), 200, {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": `attachment; filename="ridealong-usage-${period.from}-${period.to}.csv"`,
      });
    },
  ),
];
