import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent as lazy,
} from "@tanstack/react-router";
import { Crashed, NotFound } from "./shell/DeadEnds.tsx";
import { Frame } from "./shell/Frame.tsx";
import { Home } from "./shell/Home.tsx";
import { Loading } from "./ui/Spinner.tsx";

/** Keeps the named search parameters. */
function searchOf<Name extends string>(
  ...names: Name[]
): (search: Record<string, unknown>) => { [Key in Name]?: string } {
  return (search) => {
    const kept: { [Key in Name]?: string } = {};
    for (const name of names) if (typeof search[name] === "string") kept[name] = search[name];
    return kept;
  };
}

const root = createRootRoute({ component: Frame });
const top = { getParentRoute: () => root };
const forAdmins = { ...top, staticData: { access: "admin" } } as const;

const run = createRoute({
  ...top,
  path: "/runs/$runId",
  component: lazy(() => import("./runs/RunPage.tsx"), "RunPage"),
});
const inRun = { getParentRoute: () => run };

const projectPage = () => import("./settings/projects/ProjectPage.tsx");
const project = createRoute({
  ...top,
  path: "/projects/$projectId",
  component: lazy(projectPage, "ProjectPage"),
});
const inProject = { getParentRoute: () => project };

const projects = () => import("./settings/projects/ProjectsPage.tsx");
const profiles = () => import("./settings/profiles/pages.tsx");
const agents = () => import("./settings/agents/pages.tsx");
const providers = () => import("./settings/providers/pages.tsx");
const connectors = () => import("./connectors/pages.tsx");
const audit = () => import("./audit/pages.tsx");
const schedules = () => import("./schedules/pages.tsx");

const routeTree = root.addChildren([
  createRoute({
    ...top,
    path: "/",
    validateSearch: searchOf("q", "mine", "status", "profile", "project", "login"),
    component: Home,
  }),
  createRoute({ ...forAdmins, path: "/start", component: lazy(() => import("./onboarding/Onboarding.tsx")) }),
  // The run's page lays out both views itself.
  run.addChildren([
    createRoute({ ...inRun, path: "/" }),
    createRoute({
      ...inRun,
      path: "changes",
      validateSearch: searchOf("scope", "step", "file", "write", "comment"),
    }),
  ]),
  createRoute({ ...top, path: "/projects", component: lazy(projects, "ProjectsPage") }),
  createRoute({ ...forAdmins, path: "/projects/new", component: lazy(projects, "NewProjectPage") }),
  createRoute({
    ...top,
    path: "/projects/$projectId/usage",
    validateSearch: searchOf("month"),
    component: lazy(() => import("./usage/UsagePage.tsx"), "UsagePage"),
  }),
  project.addChildren([
    createRoute({
      ...inProject,
      path: "/",
      component: lazy(() => import("./settings/projects/GeneralTab.tsx"), "GeneralTab"),
    }),
    createRoute({
      ...inProject,
      path: "repository",
      component: lazy(() => import("./settings/projects/RepositoryTab.tsx"), "RepositoryTab"),
    }),
    createRoute({
      ...inProject,
      path: "rules",
      validateSearch: searchOf("edit", "add", "name", "files", "forbid", "message"),
      component: lazy(() => import("./rules/RulesTab.tsx"), "RulesTab"),
    }),
    createRoute({
      ...inProject,
      path: "architecture",
      validateSearch: searchOf("inside", "page", "element"),
      component: lazy(() => import("./architecture/ArchitectureTab.tsx"), "ArchitectureTab"),
    }),
    createRoute({
      ...inProject,
      path: "memory",
      validateSearch: searchOf("query"),
      component: lazy(() => import("./memory/MemoryTab.tsx"), "MemoryTab"),
    }),
    createRoute({
      ...inProject,
      path: "checks",
      component: lazy(() => import("./checks/ChecksTab.tsx"), "ChecksTab"),
    }),
    createRoute({ ...inProject, path: "schedules", component: lazy(schedules, "SchedulesTab") }),
    createRoute({
      ...inProject,
      path: "schedules/new",
      staticData: { access: "editor" },
      component: lazy(schedules, "NewSchedulePage"),
    }),
    createRoute({ ...inProject, path: "schedules/$scheduleId", component: lazy(schedules, "SchedulePage") }),
    createRoute({
      ...inProject,
      path: "schedules/$scheduleId/edit",
      staticData: { access: "editor" },
      component: lazy(schedules, "EditSchedulePage"),
    }),
    createRoute({
      ...inProject,
      path: "notifications",
      component: lazy(() => import("./channels/NotificationsTab.tsx"), "NotificationsTab"),
    }),
    createRoute({
      ...inProject,
      path: "members",
      component: lazy(() => import("./people/MembersTab.tsx"), "MembersTab"),
    }),
    createRoute({
      ...inProject,
      path: "audit",
      staticData: { access: "owner" },
      component: lazy(audit, "AuditTab"),
    }),
  ]),
  createRoute({ ...top, path: "/profiles", component: lazy(profiles, "ProfilesPage") }),
  createRoute({ ...forAdmins, path: "/profiles/new", component: lazy(profiles, "NewProfilePage") }),
  createRoute({ ...forAdmins, path: "/profiles/$profileId", component: lazy(profiles, "ProfilePage") }),
  createRoute({ ...forAdmins, path: "/agents", component: lazy(agents, "AgentsPage") }),
  createRoute({ ...forAdmins, path: "/agents/new", component: lazy(agents, "NewAgentPage") }),
  createRoute({ ...forAdmins, path: "/agents/$agentId", component: lazy(agents, "AgentPage") }),
  createRoute({ ...forAdmins, path: "/providers", component: lazy(providers, "ProvidersPage") }),
  createRoute({ ...forAdmins, path: "/providers/new", component: lazy(providers, "NewProviderPage") }),
  createRoute({ ...forAdmins, path: "/providers/$providerId", component: lazy(providers, "ProviderPage") }),
  createRoute({ ...forAdmins, path: "/connectors", component: lazy(connectors, "ConnectorsPage") }),
  createRoute({ ...forAdmins, path: "/connectors/new", component: lazy(connectors, "NewConnectorPage") }),
  createRoute({
    ...forAdmins,
    path: "/connectors/$connectorId",
    component: lazy(connectors, "ConnectorPage"),
  }),
  createRoute({
    ...top,
    path: "/account",
    component: lazy(() => import("./settings/account/AccountPage.tsx"), "AccountPage"),
  }),
  createRoute({
    ...forAdmins,
    path: "/people",
    component: lazy(() => import("./people/PeoplePage.tsx"), "PeoplePage"),
  }),
  createRoute({ ...forAdmins, path: "/audit", component: lazy(audit, "AuditPage") }),
  createRoute({
    ...top,
    path: "/set-password",
    component: lazy(() => import("./sign-in/SetPasswordPage.tsx"), "SetPasswordPage"),
  }),
]);

export const router = createRouter({
  routeTree,
  defaultPreload: "intent",
  defaultPendingComponent: Loading,
  defaultErrorComponent: Crashed,
  defaultNotFoundComponent: NotFound,
  // A form or a feed never carries over to another thing of its kind.
  defaultRemountDeps: ({ params }) => params,
  // The default reads values as JSON, which would turn a file named 404 into a number.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: (search) => {
    const query = new URLSearchParams(Object.entries(search).filter(([, value]) => value !== undefined));
    return query.size > 0 ? `?${query}` : "";
  },
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
