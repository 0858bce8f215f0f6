import { templateIn } from "../../delivery/template.ts";
import type { OpenedWorkspace } from "../../protocol/run/delivery.ts";
import { type RunState, workspaceOf } from "../../protocol/run/state.ts";
import { showPath } from "../../workspace/output.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fitted, type Guide, guideIn, otherGuides, roomForGuides } from "../guides.ts";

const NAMES_LISTED = 60;

/** Where the agent is, and what the repository asks of it. */
export async function aboutRepository(state: RunState, workspace: Workspace): Promise<string> {
  const opened = workspaceOf(state);
  const room = roomForGuides(state.contextTokens);
  const paths = workspace.paths();
  const guide = await guideIn("", workspace, room);
  const others = otherGuides(paths, guide);
  const template = await templateIn({ readText: workspace.readText, paths: () => paths });
  const base = opened.baseBranch === opened.startBranch ? "" : ` Pull requests go to ${opened.baseBranch}.`;
  return [
    `# The repository\n${nameOf(opened)}, on the branch ${opened.startBranch}, at commit ${opened.commit}.${base}\nAt its top level: ${listed(workspace.topLevel()) || "nothing yet"}`,
    guide && `# The repository's conventions, from ${guide.path}\n${guide.text}`,
    others.length > 0 &&
      `These files also hold instructions for agents. Read those that bear on your task: ${listed(others)}`,
    template &&
      `# The pull request template, from ${template.path}\nWrite the summary of report_outcome by filling this in. Keep its headings, leave out its hints, and tick only what is true.\n\n${fitted(template, room / 4)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function nestedGuide({ path, text }: Guide): string {
  return `[Conventions for this folder and those below it, from ${path}.]\n${text}`;
}

/** The host and the path, with nothing of who signs in. Of a folder on the server, only its name. */
export function nameOf({ url }: Pick<OpenedWorkspace, "url">): string {
  const address = url.startsWith("/") ? url.split("/").findLast((name) => name && name !== ".git") : url;
  return (address ?? "").replace(/^(\w+:\/\/)?([^/]*@)?/, "").replace(/(\.git)?([?#].*)?$/, "");
}

function listed(names: readonly string[]): string {
  const rest = names.length > NAMES_LISTED ? [`and ${names.length - NAMES_LISTED} more`] : [];
  return [...names.slice(0, NAMES_LISTED).map(showPath), ...rest].join(", ");
}
