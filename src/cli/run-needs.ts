import type { Run } from "../protocol/api/run.ts";
import type { Project } from "../protocol/settings.ts";
import type { Client } from "./client/client.ts";
import { shortId } from "./client/find.ts";
import type { Cli } from "./command.ts";
import { type Line, toned } from "./terminal/text.ts";

/** What a run has stopped for. It names the very thing, so that a command pasted late cannot act on the next. */
type Wait =
  | { reason: "plan"; revision: number }
  | { reason: "question" | "write"; id: string }
  | { reason: "approval" | "pause" };

export type Need = Wait | { reason: "not_published" };

export function needOf({ needsYou, plan, question, heldWrite }: Run): Need | undefined {
  const reason = needsYou?.reason;
  switch (reason) {
    case "plan":
      return plan && { reason, revision: plan.revision };
    case "question":
      return question && { reason, id: question.id };
    case "write":
      return heldWrite && { reason, id: heldWrite.id };
    case "pause":
    case "approval":
    case "not_published":
      return { reason };
    default:
      return undefined;
  }
}

export async function isViewerOf(client: Client, { projectId }: Run): Promise<boolean> {
  return (await client.get<Project>(`/projects/${projectId}`)).role === "viewer";
}

/** Says what is needed and, to someone who may give it, how. */
export function needLines({ client, suggest }: Cli, runId: string, need: Need, isViewer: boolean): Line[] {
  const page = client.pageUrl(`/runs/${runId}`);
  if (need.reason === "not_published") {
    const who = isViewer ? "an editor or an owner can " : "";
    return [
      toned(
        "yellow",
        `The work is kept, but not published. Once the cause is mended, ${who}choose "Retry publishing" at ${page}`,
      ),
    ];
  }
  const [what, ...commands] = wordsFor(need, shortId(runId));
  if (isViewer)
    return [toned("yellow", `Waiting for ${what}, from an editor or an owner. You are a viewer.`)];
  return [
    toned("yellow", `Waiting for ${what}. Give it at ${page}, or with:`),
    ...commands.map((words) => `  ${suggest(words)}`),
  ];
}

/** What is needed, and then the commands that give it. */
function wordsFor(need: Wait, id: string): string[] {
  switch (need.reason) {
    case "plan": {
      const approve = `runs approve ${id} --revision ${need.revision}`;
      return ["a review of the plan", approve, `${approve} --request-changes "..."`];
    }
    case "question":
      return ["an answer", `runs answer ${id} --question ${need.id} "..."`];
    case "write":
      return [
        "a decision on the write",
        ...["allow", "add-to-plan", "refuse"].map((word) => `runs decide ${id} ${word} --write ${need.id}`),
      ];
    case "pause":
      return ["the word to resume", `runs resume ${id}`];
    case "approval":
      return ["approval to start", `runs approve ${id}`];
  }
}
