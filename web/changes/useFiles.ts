import { useEffect, useMemo, useRef, useState } from "react";
import type { Write } from "../../src/protocol/run/writes.ts";
import { useRun } from "../runs/RunContext.tsx";
import type { Talk } from "./discussion.ts";
import type { Entry } from "./entries.ts";
import { type FileView, type Row, rowsOf, type Stretch, WHOLE_FILE } from "./rows.ts";
import { queryOf, useDiffs } from "./useDiffs.ts";
import type { SeenFiles } from "./useSeen.ts";

/** What the reader has done to one file. */
interface Arrangement {
  isFolded?: boolean;
  isFull?: boolean;
  opened?: readonly Stretch[];
}

export interface FileActions {
  /** With undefined, it is again folded if it is seen or generated. */
  fold(key: string, isFolded: boolean | undefined): void;
  open(file: FileView, stretch: Stretch): void;
  toggleWhole(file: FileView): void;
  loadFull(key: string): void;
  retry(key: string): void;
}

export interface Files {
  actions: FileActions;
  rows: readonly Row[];
  load(files: readonly FileView[]): void;
}

interface Options {
  /** Names a scroll that is to stay as it was arranged, while the reader is elsewhere. */
  scroll?: string;
  talk?: ReadonlyMap<string, Talk>;
  seenOf?: SeenFiles["of"];
  isSplit?: boolean;
  ignoreWhitespace?: boolean;
}

const arrangements = new Map<string, ReadonlyMap<string, Arrangement>>();

const SILENCE: Talk = { comments: [], drafts: [] };
const [NOTHING, EVERYTHING] = [[], [WHOLE_FILE]];

/** Turns entries into the rows of one scroll. Only a file in which something changed has its rows made again. */
export function useFiles(
  entries: readonly Entry[],
  { scroll = "", talk, seenOf, isSplit, ignoreWhitespace }: Options = {},
): Files {
  const { id: runId, writes } = useRun().state;
  const { loaded, load, retry } = useDiffs();
  const [arranged, setArranged] = useState(arrangements.get(scroll) ?? new Map<string, Arrangement>());
  useEffect(() => void (scroll && arrangements.set(scroll, arranged)), [scroll, arranged]);
  const known = useRef(new Map<string, { inputs: unknown[]; rows: Row[] }>()).current;

  const rows = useMemo(() => {
    function viewOf(entry: Entry): FileView {
      const { isFolded, isFull, opened } = arranged.get(entry.key) ?? {};
      const { comments, drafts } = talk?.get(entry.key) ?? SILENCE;
      const query = queryOf({ ...entry.comparison, context: true, full: isFull, ignoreWhitespace });
      const url = `/runs/${runId}/diff?${query}`;
      const answer = loaded.get(entry.key);
      const seen = seenOf?.(entry);
      const isDull = entry.isGenerated && comments.length === 0 && !entry.writes.some(hasFindings);
      // A file that was opened whole stays so when the agent writes to it.
      const wasOpened = known.get(entry.key)?.rows[0]?.file.opened;
      return {
        entry,
        comments,
        drafts,
        url,
        shown: answer?.shown,
        isCurrent: answer?.url === url,
        error: answer?.error,
        seen,
        isFolded: isFolded ?? (drafts.length === 0 && !entry.edit && (seen === "current" || isDull)),
        isSplit: Boolean(isSplit && entry.before && entry.after),
        opened: opened ?? wasOpened ?? (entry.isAskedFor ? EVERYTHING : NOTHING),
      };
    }
    return entries.flatMap((entry) => {
      const { key } = entry;
      const { comments, drafts } = talk?.get(key) ?? SILENCE;
      const inputs = [
        entry,
        loaded.get(key),
        arranged.get(key),
        seenOf?.(entry),
        isSplit,
        ignoreWhitespace,
        ...comments,
        ...drafts,
      ];
      const last = known.get(key);
      if (
        last?.inputs.length === inputs.length &&
        last.inputs.every((input, index) => input === inputs[index])
      )
        return last.rows;
      const made = rowsOf(viewOf(entry), writes);
      known.set(key, { inputs, rows: made });
      return made;
    });
  }, [runId, entries, loaded, arranged, talk, seenOf, isSplit, ignoreWhitespace, writes, known]);

  const actions = useMemo((): FileActions => {
    const arrange = (key: string, change: Arrangement): void =>
      setArranged((all) => new Map(all).set(key, { ...all.get(key), ...change }));
    return {
      fold: (key, isFolded) => arrange(key, { isFolded }),
      open: ({ entry, opened }, stretch) => arrange(entry.key, { opened: [...opened, stretch] }),
      toggleWhole: ({ entry, opened }) =>
        arrange(
          entry.key,
          opened.includes(WHOLE_FILE) ? { opened: NOTHING } : { opened: EVERYTHING, isFolded: false },
        ),
      loadFull: (key) => arrange(key, { isFull: true }),
      retry,
    };
  }, [retry]);
  return { actions, rows, load: (files) => load(files.filter(({ isFolded }) => !isFolded)) };
}

function hasFindings({ findings }: Write): boolean {
  return findings.length > 0;
}
