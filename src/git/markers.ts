// Conflict markers. A file may rightly hold lines that look like them, so ours carry a label that no file has.

/** Names the other side, in its markers and in the name of a file that git moves out of the way. */
export const BASE_LABEL = "base";

const SHAPES = [/^\s*<{7,}(\s|$)/, /^\s*={7}\s*$/, /^\s*>{7,}(\s|$)/];

export function markerLabel(threadId: string): string {
  return `agent-${threadId.slice(0, 8)}`;
}

export function countConflicts(bytes: Buffer | undefined, label: string): number {
  return (bytes?.toString("latin1").split(`<<<<<<< ${label}`).length ?? 1) - 1;
}

/** Whether any part of a marker is left in a file that began as `start`. The look-alikes that it began with may stay. */
export function holdsMarkers(bytes: Buffer, start: Buffer | undefined, label: string): boolean {
  const count = (file: Buffer | undefined, shape: RegExp): number =>
    (file?.toString("latin1").split("\n") ?? []).filter((line) => shape.test(line)).length;
  const marked = countConflicts(start, label);
  return (
    countConflicts(bytes, label) > 0 ||
    SHAPES.some((shape) => count(bytes, shape) > count(start, shape) - marked)
  );
}

/** Marks a whole file as one side of a conflict, so that keeping it takes a write, as deleting it does. */
export function markedWhole(bytes: Buffer, side: "branch" | "base", label: string): Buffer {
  const text = bytes.toString("latin1");
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text === "" || text.endsWith("\n") ? text : text + end;
  const [ours, theirs] = side === "branch" ? [lines, ""] : ["", lines];
  return Buffer.from(
    `<<<<<<< ${label}${end}${ours}=======${end}${theirs}>>>>>>> ${BASE_LABEL}${end}`,
    "latin1",
  );
}
