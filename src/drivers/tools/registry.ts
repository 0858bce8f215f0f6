import { showDiff } from "./diff.ts";
import { listFiles, readFile, searchFiles } from "./files.ts";
import { readHistory } from "./history.ts";
import { editArchitecture, readArchitecture, recall, remember } from "./knowledge.ts";
import { openRepository } from "./open-repository.ts";
import { askHuman, proposePlan, replyToComment, reportOutcome, updatePlan } from "./people.ts";
import { readOutput } from "./read-output.ts";
import { runCheck } from "./run-check.ts";
import { runCommand } from "./run-command.ts";
import type { Tool } from "./tool.ts";
import { deleteFile, editFile, moveFile, setExecutable, writeFile } from "./writes.ts";

/** What a run has when it starts. */
interface Means {
  repository: "open" | "can_be_opened" | "none";
  canRunChecks: boolean;
  hasShell: boolean;
  hasArchitecture: boolean;
  /** It reads, writes and runs commands by itself. */
  isOutside: boolean;
}

/** The tools that can work in a run. One that only the gate refuses is still offered. */
export function toolsFor({ repository, canRunChecks, hasShell, hasArchitecture, isOutside }: Means): Tool[] {
  const when = (isOffered: boolean, ...tools: Tool[]): Tool[] => (isOffered ? tools : []);
  const hasFiles = repository !== "none";
  return [
    ...when(hasFiles && !isOutside, readFile, listFiles, searchFiles),
    ...when(hasFiles, showDiff, readHistory),
    ...when(hasFiles && !isOutside, writeFile, editFile, deleteFile, moveFile, setExecutable),
    proposePlan,
    updatePlan,
    askHuman,
    ...when(hasFiles, replyToComment),
    ...when(hasFiles && canRunChecks, runCheck),
    ...when(hasFiles && hasShell && !isOutside, runCommand),
    ...when(hasFiles && (canRunChecks || hasShell), readOutput),
    ...when(repository === "can_be_opened", openRepository),
    ...when(hasArchitecture, readArchitecture, editArchitecture),
    remember,
    recall,
    reportOutcome,
  ];
}

/** The built-in agent may call any of them, offered or not: each says best why it cannot work, and settings change under a run. */
export const TOOLS: readonly Tool[] = toolsFor({
  repository: "can_be_opened",
  canRunChecks: true,
  hasShell: true,
  hasArchitecture: true,
  isOutside: false,
});
