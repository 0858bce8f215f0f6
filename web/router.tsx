import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from "@tanstack/react-router";

/** Keeps the named search parameters, as text. */
function searchOf<Name extends string>(
  ...names: Name[]
): (search: Record<string, unknown>) => { [Key in Name]?: string } {
  return (search) => {
    const kept: { [Key in Name]?: string } = {};
    for (const name of names) if (typeof search[name] === "string") kept[name] = search[name];
    return kept;
  };
}

const root = createRootRoute();

const home = createRoute({ getParentRoute: () => root, path: "/" });

const run = createRoute({
  getParentRoute: () => root,
  path: "/runs/$runId",
  component: lazyRouteComponent(() => import("./runs/RunPage.tsx"), "RunPage"),
});

const activity = createRoute({
  getParentRoute: () => run,
  path: "/",
  component: lazyRouteComponent(() => import("./runs/ActivityView.tsx"), "ActivityView"),
});

const changes = createRoute({
  getParentRoute: () => run,
  path: "changes",
  validateSearch: searchOf("file", "write", "comment"),
  component: lazyRouteComponent(() => import("./changes/ChangesView.tsx"), "ChangesView"),
});

export const router = createRouter({
  routeTree: root.addChildren([home, run.addChildren([activity, changes])]),
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
