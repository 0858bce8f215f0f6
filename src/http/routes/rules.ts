import type { Route } from "../route.ts";

export const ruleRoutes: Route[] = [];
