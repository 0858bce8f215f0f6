import { catalogue, type Message, type Param } from "../message.ts";
import { labelOf } from "./notes.ts";
import { latestChecks, openComments, type RunState } from "./state.ts";

export const sayReason = catalogue({
  stopped: "The run stopped before it finished. {why}",
  unfinished: "The agent did not finish the task.",
  no_repository:
    "The project has no repository, so nothing could be changed or published. Link one in its settings.",
  open_comment: "Review comments are still open: {comments}.",
  check_failed: "Required checks failed: {checks}.",
  check_not_run: "Required checks did not run: {checks}.",
  conflict: "The work conflicts with {branch}, in {paths}.",
  "stopped.cancelled": "{name} cancelled it.",
  "conflict.unnamed_files": "files that were changed there too",
});

export const REASONS = [
  "stopped",
  "unfinished",
  "no_repository",
  "open_comment",
  "check_failed",
  "check_not_run",
  "conflict",
] as const;

export interface Reason extends Message {
  code: (typeof REASONS)[number];
}

export interface Readiness {
  ready: boolean;
  reasons: Reason[];
}

/** The one verdict on a run's work, once its agent has finished. Everything that shows or acts on it reads this. */
export function readiness(state: RunState): Readiness {
  const reasons = [stopped, unfinished, noRepository, commentsOpen, checksOwed, conflict].flatMap((find) =>
    find(state),
  );
  return { ready: reasons.length === 0, reasons };
}

function stopped({ finish }: RunState): Reason[] {
  if (finish?.status === "succeeded") return [];
  const { by, code, params, error: text = "" } = finish ?? {};
  const why: Param = by
    ? sayReason("stopped.cancelled", { name: by.name })
    : code
      ? { code, params, text }
      : text;
  return [sayReason("stopped", { why })];
}

function unfinished({ finish, created }: RunState): Reason[] {
  const isUnfinished = created.update?.unfinished || (finish?.outcome && finish.outcome.status !== "done");
  return isUnfinished ? [sayReason("unfinished")] : [];
}

/** With connectors, the work may lie in them alone. */
function noRepository({ finish, workspace, created }: RunState): Reason[] {
  const hadNothing = finish?.status === "succeeded" && !workspace && !created.connectorIds?.length;
  return hadNothing ? [sayReason("no_repository")] : [];
}

function commentsOpen(state: RunState): Reason[] {
  const comments = openComments(state).map((comment) => labelOf(comment, state.writes));
  return comments.length > 0 ? [sayReason("open_comment", { comments })] : [];
}

function checksOwed(state: RunState): Reason[] {
  const ran = latestChecks(state).filter(
    ({ result, stale }) => result && result.status !== "not_run" && !stale,
  );
  const owed = state.finish?.failedChecks ?? [];
  const failed = owed.filter((name) => ran.some((check) => check.name === name));
  const notRun = owed.filter((name) => !failed.includes(name));
  return [
    ...(failed.length > 0 ? [sayReason("check_failed", { checks: failed })] : []),
    ...(notRun.length > 0 ? [sayReason("check_not_run", { checks: notRun })] : []),
  ];
}

function conflict({ conflict }: RunState): Reason[] {
  if (!conflict) return [];
  const paths = conflict.paths.length > 0 ? conflict.paths : sayReason("conflict.unnamed_files");
  return [sayReason("conflict", { branch: conflict.branch, paths })];
}
