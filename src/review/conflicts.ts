import { countConflicts, holdsMarkers, markerLabel } from "../git/markers.ts";
import { filesOf, totalsOf } from "../protocol/run/changes.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Files } from "./work.ts";

/** Whether a run has anything to check and to publish. */
export function hasWork({ workspace, writes }: RunState): boolean {
  return workspace?.merge !== undefined || totalsOf(writes).files > 0;
}

/** The files that still hold conflict markers. Work is never pushed while there is one. */
export async function unresolvedConflicts(
  { workspace, writes, created }: RunState,
  readContent: Files["readContent"],
): Promise<string[]> {
  const conflicts = workspace?.conflicts ?? [];
  if (conflicts.length === 0) return [];
  const label = markerLabel(created.threadId);
  const inConflict = new Set(conflicts.map(({ path }) => path));
  // Carried markers come in a write. All others are in the files that the run starts with.
  const unresolved = new Set(conflicts.flatMap(({ path, kind }) => (kind === "carried" ? [] : path)));
  const written = filesOf(writes).filter((file) => file.writes.some(({ blocked }) => !blocked));
  for (const { path, from = path } of written) unresolved.delete(from);

  for (const { path, from = path, before, after } of written) {
    const [was, is] = [await readContent(before), await readContent(after)];
    if (!is) continue;
    // Markers can be copied to any file.
    const isMarked =
      inConflict.has(from) || inConflict.has(path)
        ? holdsMarkers(is.bytes, was?.bytes, label)
        : countConflicts(is.bytes, label) > 0;
    if (isMarked) unresolved.add(path);
  }
  return [...unresolved].sort();
}
