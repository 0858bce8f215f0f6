import { basename } from "node:path";
import { firstLine } from "../../protocol/clip.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Project } from "../../protocol/settings.ts";
import { findNamed, listed } from "../client/find.ts";
import { isOnThisMachine } from "../client/target.ts";
import type { Cli } from "../command.ts";
import { toned } from "../terminal/text.ts";
import { isAdmin, requireAdmin } from "./admin.ts";
import { type Checkout, findCheckout } from "./checkout.ts";
import { offerOrigin } from "./origin.ts";
import { listProjects, projectsOf } from "./projects.ts";

export interface DestinationFlags {
  project?: string;
  origin?: boolean;
  local?: boolean;
}

interface Destination {
  project: Project;
  /** Its branch is where the run starts. Without one, that is the project's base branch. */
  checkout?: Checkout;
}

/** The branch here means something to a named project only if this is that project's repository. */
export async function namedDestination({ client, terminal }: Cli, name: string): Promise<Destination> {
  const [projects, checkout] = await Promise.all([listProjects(client), findCheckout()]);
  const project = findNamed(projects, "project", name);
  const { local, origin } = checkout ? projectsOf([project], checkout) : {};
  if (!checkout || !(local || origin)) {
    if (project.repository) {
      terminal.say(
        "This folder is not on a branch of the project's repository, so the run starts from the project's base branch.",
      );
    }
    return { project };
  }
  if (!local && checkout.origin !== "same") {
    terminal.say(
      toned(
        "yellow",
        `The run starts from ${checkout.branch} as the project's repository has it, which may differ from yours.`,
      ),
    );
  }
  return { project, checkout };
}

/** Finds or makes the project for a run: origin's where that is possible, and otherwise this folder's. */
export async function chooseProject(cli: Cli, checkout: Checkout, flags: DestinationFlags): Promise<Project> {
  const { client, terminal } = cli;
  const { branch, path, originUrl } = checkout;
  const warn = (text: string): void => terminal.say(toned("yellow", text));
  const projects = await listProjects(client);

  const known = projectsOf(projects, checkout);
  if (flags.origin && !originUrl) warn("This repository has no remote named origin.");
  if (originUrl && !flags.local) {
    if (checkout.origin === "behind") {
      warn(
        `Origin lacks your last commit on ${branch}, so the run cannot use it. To use origin, push first.`,
      );
    } else {
      const project =
        known.origin ??
        ((await isAdmin(client)) ? await offerOrigin(cli, originUrl, { isWanted: flags.origin }) : undefined);
      if (project && checkout.origin === "ahead")
        warn(`Origin's ${branch} is ahead of yours, and the run starts from there.`);
      if (project) return project;
    }
  }

  if (!known.local && !known.origin) {
    await requireAdmin(
      client,
      `None of your projects has this repository. Ask an admin to add it, or choose with --project from: ${listed(projects)}.`,
    );
  }
  if (!isOnThisMachine(cli.target)) {
    throw new Problem(
      "invalid",
      "The server is on another machine, so it cannot read this folder. Push the branch, then use --origin or --project.",
    );
  }
  if (!known.local)
    await requireAdmin(
      client,
      "Only an admin can add this folder as a project. Push the branch, and use origin.",
    );
  terminal.say(`The branch will land in the local repository, ${path}.`);
  const name = firstLine(basename(path, ".git"), 100) || "Repository";
  return known.local ?? client.post("/projects", { name, repository: { url: path } });
}
