import { Dependent } from "../../protocol/api/dependents.ts";
import { dependentsOf } from "../../retention/dependents.ts";
import { listOf, route } from "../route.ts";

export const dependentRoutes = (["provider", "agent", "profile", "connector", "project"] as const).map(
  (noun) =>
    route(
      `GET /${noun}s/:id/dependents`,
      {
        summary: `List what depends on this ${noun}`,
        // The others' dependents are in every project.
        access: noun === "project" ? "viewer" : "admin",
        reply: listOf(Dependent),
      },
      async ({ store, params }) => ({ items: await dependentsOf(store, noun, params.id) }),
    ),
);
