import { basename } from "node:path";
import { firstLine } from "../../protocol/clip.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Project } from "../../protocol/settings.ts";
import { findNamed, listed } from "../client/find.ts";
import { isOnThisMachine } from "../client/target.ts";
import type { Cli } from "../command.ts";
import { sayToOperator } from "../messages.ts";
import { isAdmin, requireAdmin } from "./admin.ts";
import { type Checkout, compareOrigin, findCheckout, type LocalRepository } from "./checkout.ts";
import { isTokenRefused, offerOrigin } from "./origin.ts";
import { listProjects, projectsOf } from "./projects.ts";

export interface DestinationFlags {
  project?: string;
  origin?: boolean;
  local?: boolean;
  issue?: string;
  pr?: string;
  base?: string;
}

interface Destination {
  project: Project;
  /** Its branch is where the run starts. Without one, that is the project's base branch. */
  checkout?: Checkout;
}

/** Then it does not matter what is checked out. */
export function namesItsBranch({ pr, base }: DestinationFlags): boolean {
  return pr !== undefined || base !== undefined;
}

/** The branch here means something to a named project only if this is that project's repository. */
export async function namedDestination(
  { client, terminal }: Cli,
  name: string,
  flags: DestinationFlags,
): Promise<Destination> {
  const [projects, checkout] = await Promise.all([listProjects(client), findCheckout()]);
  const project = findNamed(projects, "project", name);
  if (namesItsBranch(flags)) return { project };
  const { local, origin } = checkout ? projectsOf([project], checkout) : {};
  if (!checkout || !(local || origin)) {
    if (project.repository) {
      terminal.say(sayToOperator("cli.starts_from_base").text);
    }
    return { project };
  }
  if (!local && checkout.origin !== "same") {
    terminal.warn(sayToOperator("cli.branch_may_differ", { branch: checkout.branch }));
  }
  return { project, checkout };
}

export async function destinationOf(
  cli: Cli,
  here: LocalRepository | Checkout,
  flags: DestinationFlags,
): Promise<Destination> {
  const checkout = "branch" in here ? here : undefined;
  const { base, issue, pr } = flags;
  const start =
    checkout ?? (base === undefined ? undefined : { branch: base, origin: await compareOrigin(base) });
  if (issue === undefined && pr === undefined)
    return { project: await chooseProject(cli, here, start, flags), checkout };

  // Issues and pull requests are origin's, so the run cannot fall back on this folder, or start from a branch only it has.
  const isUnpushed = checkout?.origin === "behind";
  if (isUnpushed) cli.terminal.warn(sayToOperator("cli.unpushed_branch_left", { branch: checkout.branch }));
  const project = await originProject(cli, here, flags);
  if (!project) throw new Problem("invalid", sayToOperator("cli.needs_origin"));
  return { project, checkout: isUnpushed ? undefined : checkout };
}

/** Finds the project that is linked to origin, or offers an admin to make it. */
async function originProject(
  cli: Cli,
  here: LocalRepository,
  flags: DestinationFlags,
): Promise<Project | undefined> {
  if (!here.originUrl) return undefined;
  const known = projectsOf(await listProjects(cli.client), here).origin;
  const needsToken = async (): Promise<boolean> =>
    !known || (flags.origin === true && (await isTokenRefused(cli, known)));
  const offered =
    (await isAdmin(cli.client)) &&
    (await needsToken()) &&
    (await offerOrigin(cli, here.originUrl, { isWanted: flags.origin, known }));
  return offered || known;
}

/** Finds or makes the project for a run: origin's where that is possible, and otherwise this folder's. */
async function chooseProject(
  cli: Cli,
  here: LocalRepository,
  start: Pick<Checkout, "branch" | "origin"> | undefined,
  flags: DestinationFlags,
): Promise<Project> {
  const { client, terminal } = cli;
  const { path, originUrl } = here;
  if (flags.origin && !originUrl) terminal.warn(sayToOperator("cli.no_origin"));
  if (originUrl && !flags.local) {
    if (start?.origin === "behind") {
      terminal.warn(sayToOperator("cli.origin_behind", { branch: start.branch }));
    } else {
      const project = await originProject(cli, here, flags);
      if (project && start?.origin === "ahead")
        terminal.warn(sayToOperator("cli.origin_ahead", { branch: start.branch }));
      if (project) return project;
    }
  }

  const projects = await listProjects(client);
  const known = projectsOf(projects, here);
  if (!known.local && !known.origin) {
    await requireAdmin(client, sayToOperator("cli.repository_unknown", { choices: listed(projects) }));
  }
  if (!isOnThisMachine(cli.target)) {
    throw new Problem("invalid", sayToOperator("cli.server_elsewhere"));
  }
  if (!known.local) await requireAdmin(client, sayToOperator("cli.folder_needs_admin"));
  terminal.say(`The branch will land in the local repository, ${path}.`);
  const name = firstLine(basename(path, ".git"), 100) || "Repository";
  return known.local ?? client.post("/projects", { name, repository: { url: path } });
}
