import type { Page } from "playwright-core";
import { press } from "./controls.ts";
import type { startFurnished } from "./furnished.ts";

interface Stop {
  path: string;
  /** The name of a button to press on arrival. */
  opens?: string;
  /** The button asks first, with one of the same name. */
  confirms?: boolean;
  /** Or a key. */
  key?: string;
  /** Text that is there once the view has loaded. */
  shows: string;
}

/** TanStack Router leaves itself on the window. */
declare const __TSR_ROUTER__: {
  history: { push(path: string): void };
  routesById: object;
  state: { status: string; matches: { routeId: string }[] };
};

/** Every view of the page, and its main dialogs. */
export async function stopsOf(server: Awaited<ReturnType<typeof startFurnished>>): Promise<Stop[]> {
  const { planning, asking, held, done } = server.runs;
  const project = `/projects/${server.projectId}`;
  const schedule = `${project}/schedules/${server.scheduleId}`;
  const { url } = await server.api.post(`/users/${server.member.id}/password-links`);
  await server.api.put(`${project}/rules`, { rules: [{ name: "Keys", type: "secrets", action: "warn" }] });
  return [
    { path: "/", shows: "Count the widgets" },
    { path: "/", opens: "New run", shows: "Start run" },
    { path: "/start", shows: "Try the sample" },
    { path: `/runs/${planning}`, opens: "Remove step 2", shows: "Approve edited plan" },
    { path: `/runs/${asking}`, shows: "Formal" },
    { path: `/runs/${asking}/changes?file=src/app.ts`, opens: "Comment on line 2", shows: "not null" },
    { path: `/runs/${held}`, shows: "# All new" },
    { path: `/runs/${done}`, shows: "not the book." },
    { path: `/runs/${done}`, opens: "Continue", shows: "Cancel" },
    { path: "/projects", shows: "Widgets" },
    { path: "/projects", key: "?", shows: "Keyboard shortcuts" },
    { path: "/projects/new", shows: "Project name" },
    { path: project, opens: "Delete Widgets", shows: "Cancel" },
    { path: project, shows: "Project name" },
    { path: `${project}/repository`, opens: "Test", shows: "Push" },
    { path: `${project}/rules`, shows: "CI workflows" },
    { path: `${project}/rules?edit=Keys`, shows: "Edit rule" },
    { path: `${project}/checks`, shows: "npm run lint" },
    { path: `${project}/checks`, opens: "New check", shows: "Add check" },
    { path: `${project}/architecture?element=billing`, shows: "relationships" },
    { path: `${project}/memory`, shows: "Round last." },
    { path: `${project}/memory`, opens: "New memory", shows: "Add memory" },
    { path: `${project}/schedules`, shows: "Tidy" },
    { path: `${project}/schedules/new`, shows: "Add schedule" },
    { path: schedule, shows: "Tidy up" },
    { path: `${schedule}/edit`, shows: "Cron expression" },
    { path: `${project}/usage`, shows: "Does review pay?" },
    { path: `${project}/notifications`, shows: "Team chat" },
    { path: `${project}/notifications`, opens: "New channel", shows: "Add channel" },
    { path: `${project}/members`, shows: "Reviewer" },
    { path: `${project}/audit`, shows: "Admin added Reviewer" },
    { path: "/profiles", shows: "stand-in-large" },
    { path: "/profiles/new", shows: "Add profile" },
    { path: `/profiles/${server.profileId}`, shows: "Save" },
    { path: "/agents", shows: "Claude Code's terms" },
    { path: "/agents/new", shows: "Add agent" },
    { path: `/agents/${server.agentId}`, shows: "Save" },
    { path: "/providers", shows: "Stand-in" },
    { path: "/providers/new", shows: "Add provider" },
    { path: `/providers/${server.providerId}`, shows: "Save" },
    { path: "/connectors", shows: "Tracker" },
    { path: "/connectors/new", shows: "Add connector" },
    { path: `/connectors/${server.connectorId}`, opens: "Test", shows: "Reads an issue." },
    { path: "/account", shows: "API tokens" },
    { path: "/people", opens: "Manage Reviewer", shows: "Make admin" },
    { path: "/people", opens: "Invite", shows: "Create invitation" },
    { path: "/audit", shows: "Admin invited Reviewer" },
    { path: "/nowhere", opens: "Account and preferences", shows: "Italiano" },
    { path: url.slice(server.url.length), shows: "New password" },
    { path: "/account", opens: "Sign out", confirms: true, shows: "Forgot your password" },
  ];
}

/** Goes there as a link would, since loading the page anew takes several times as long. */
export async function visit(page: Page, { path, opens, confirms, key, shows }: Stop) {
  await page.keyboard.press("Escape");
  await page.evaluate((to) => __TSR_ROUTER__.history.push(to), path);
  await page.waitForFunction(() => __TSR_ROUTER__.state.status === "idle");
  if (opens) await press(page, opens);
  if (opens && confirms) await press(page.getByRole("dialog"), opens);
  if (key) await page.keyboard.press(key);
  await page.getByText(shows).filter({ visible: true }).first().waitFor();
  await page.locator('[aria-label="Loading"]:visible').first().waitFor({ state: "hidden" });
}

export const allRoutes = (page: Page) => page.evaluate(() => Object.keys(__TSR_ROUTER__.routesById));

export const shownRoutes = (page: Page) =>
  page.evaluate(() => __TSR_ROUTER__.state.matches.map(({ routeId }) => routeId));
