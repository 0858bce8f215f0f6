import { type ReactNode, useMemo } from "react";
import { filesOf } from "../../src/protocol/run/changes.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { DiffScroll } from "./DiffScroll.tsx";
import { editEntry } from "./entries.ts";
import { useFiles } from "./useFiles.ts";

/** One write by itself, outside Changes. */
export function WriteDiff({ write }: { write: Write }): ReactNode {
  const entries = useMemo(() => filesOf([write]).map((file) => editEntry(file, write)), [write]);
  return <DiffScroll files={useFiles(entries)} />;
}
