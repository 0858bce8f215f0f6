import type { ConnectorChoice } from "./connectors.ts";

// Apart from the schemas, which would bring zod into the page's first load.

/** Whether this person may give the connector to a run of this project. */
export function isOpenTo(
  { allProjects, projectIds = [] }: ConnectorChoice,
  { isAdmin }: { isAdmin: boolean },
  projectId: string,
): boolean {
  return allProjects || (projectIds.length > 0 ? projectIds.includes(projectId) : isAdmin);
}
