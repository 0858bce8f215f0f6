import type { Route } from "../route.ts";

export const architectureRoutes: Route[] = [];
