import { BASE_LABEL, markerLabel } from "../../git/markers.ts";
import type { Conflict } from "../../protocol/run/delivery.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { showPath } from "../../workspace/output.ts";

const FILES_LISTED = 100;

const KINDS: Record<Conflict["kind"], string> = {
  lines: "both sides changed the same lines",
  deleted_on_base:
    "the base deleted it, so the whole file is marked: delete it, or keep it without the markers",
  deleted_on_branch:
    "this branch deleted it and the base changed it, so the whole file is marked: delete it, or keep it without the markers",
  misplaced:
    "the sides disagree on its path or its mode, so the whole file is marked: remove the markers, and move or delete it if it does not belong here",
  carried: "the earlier run's work on it was carried over, and may hold markers",
};

/** What a run is told of the merge that it starts from, and of the conflicts that are its to resolve. */
export function aboutMerge({ workspace, created, writes }: RunState): string {
  const { merge, baseBranch, conflicts = [] } = workspace ?? {};
  const label = markerLabel(created.threadId);
  const listed = conflicts
    .slice(0, FILES_LISTED)
    .map(({ path, kind }) => `- ${showPath(path)}: ${KINDS[kind]}`);
  return [
    merge &&
      `## The merge\n${baseBranch} has been merged into your workspace, and the merge is committed with your changes. read_history shows the history of ${baseBranch}.`,
    conflicts.length > 0 &&
      [
        `## Conflicts to resolve\nThis branch's lines follow \`<<<<<<< ${label}\`, and the base's run from \`=======\` to \`>>>>>>> ${BASE_LABEL}\`. Keep what both sides meant, remove the markers, and mend whatever else the merge broke. Nothing is published while a marker is left.${writes.length > 0 ? " The earlier run may have resolved some." : ""}`,
        ...listed,
        ...(conflicts.length > listed.length ? [`- and more: search for ${label}`] : []),
      ].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function markersLeft(paths: readonly string[]): string {
  const listed = paths.slice(0, FILES_LISTED).map((path) => `- ${showPath(path)}`);
  return `These files still hold conflict markers, or parts of them. Resolve them, since nothing is published until you have.\n${listed.join("\n")}`;
}
