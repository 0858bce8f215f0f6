import type { Run } from "../protocol/run.ts";
import type { Project } from "../protocol/settings.ts";
import type { Client } from "./client/client.ts";
import { shortId } from "./client/find.ts";
import type { Cli } from "./command.ts";
import { type Line, toned } from "./terminal/text.ts";

/** What a run has stopped for. */
export type Need = { reason: "plan"; revision: number } | { reason: "question" | "write" | "approval" };

export function needOf({ status, waitingFor, plan }: Run): Need | undefined {
  if (status === "awaiting_approval") return { reason: "approval" };
  if (waitingFor === "plan") return plan && { reason: "plan", revision: plan.revision };
  return waitingFor && { reason: waitingFor };
}

export async function isViewerOf(client: Client, { projectId }: Run): Promise<boolean> {
  return (await client.get<Project>(`/projects/${projectId}`)).role === "viewer";
}

/** Says what is needed and, to someone who may give it, how. */
export function needLines({ client, suggest }: Cli, runId: string, need: Need, isViewer: boolean): Line[] {
  const [what, ...commands] = wordsFor(need, shortId(runId));
  if (isViewer)
    return [toned("yellow", `Waiting for ${what}, from an editor or an owner. You are a viewer.`)];
  return [
    toned("yellow", `Waiting for ${what}. Give it at ${client.pageUrl(`/runs/${runId}`)}, or with:`),
    ...commands.map((words) => `  ${suggest(words)}`),
  ];
}

/** What is needed, and then the commands that give it. */
function wordsFor(need: Need, id: string): string[] {
  switch (need.reason) {
    case "plan": {
      const approve = `runs approve ${id} --revision ${need.revision}`;
      return ["a review of the plan", approve, `${approve} --request-changes "..."`];
    }
    case "question":
      return ["an answer", `runs answer ${id} "..."`];
    case "write":
      return [
        "a decision on the write",
        ...["allow", "add-to-plan", "refuse"].map((word) => `runs decide ${id} ${word}`),
      ];
    case "approval":
      return ["approval to start", `runs approve ${id}`];
  }
}
