import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import type { ChangedFile } from "../../src/protocol/api/changes.ts";
import type { Page } from "../../src/protocol/api/run.ts";
import { fileOf, filesOf } from "../../src/protocol/run/changes.ts";
import type { SeenMark } from "../../src/protocol/run/seen.ts";
import type { RunState } from "../../src/protocol/run/state.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { api } from "../api/client.ts";
import { planStepOf } from "../plan/StepBadge.tsx";
import { useRun } from "../runs/RunContext.tsx";
import type { ChangesSearch } from "./address.ts";
import type { Discussion } from "./discussion.ts";
import {
  branchEntries,
  type Entry,
  editEntry,
  entryAt,
  inTreeOrder,
  runEntry,
  sinceEntries,
  stepEntries,
  untouchedEntry,
} from "./entries.ts";

export type Scope = "run" | "branch" | "since" | "step" | "edit";

export function scopeOf({ write, step, scope }: ChangesSearch): Scope {
  if (write) return "edit";
  if (step) return "step";
  return scope === "branch" || scope === "since" ? scope : "run";
}

/** Whether the branch holds more than this run's work. */
export function hasBranch({ workspace }: RunState): boolean {
  return workspace !== undefined && workspace.startBranch !== workspace.baseBranch;
}

interface Scoped {
  /** For the tree. Undefined while they load. */
  listed?: Entry[];
  /** For the scroll: the same, but that one edit is shown alone. */
  entries: Entry[];
  error: Error | null;
  retry(): void;
}

const NONE: Entry[] = [];

export function useScope(search: ChangesSearch, { byFile }: Discussion, marks?: readonly SeenMark[]): Scoped {
  const { state, events, isWhole } = useRun();
  const { id, writes, plan } = state;
  const scope = scopeOf(search);

  const needsBranch =
    (scope === "branch" || scope === "since") && hasBranch(state) && !state.contentsExpiredAt;
  const path = `/runs/${id}/changes?scope=branch`;
  const branch = useQuery({
    queryKey: [path],
    queryFn: () => api.get<Page<ChangedFile>>(path),
    enabled: needsBranch,
  });
  // One request at a time, and one more if a write came meanwhile.
  const [askedAfter, setAskedAfter] = useState<readonly Write[]>();
  useEffect(() => {
    if (!needsBranch || branch.isFetching || askedAfter === writes) return;
    setAskedAfter(writes);
    void branch.refetch();
  }, [needsBranch, branch.isFetching, askedAfter, writes]);

  // What is marked from here on folds, and does not vanish from under the reader.
  const [marksThen, setMarksThen] = useState<readonly SeenMark[]>();
  if (scope === "since" ? marks && !marksThen : marksThen)
    setMarksThen(scope === "since" ? marks : undefined);

  // A file that was opened without a change stays for the visit.
  const [named, setNamed] = useState<readonly string[]>([]);

  const step = Number(search.step);
  const stepLog = scope === "step" && isWhole ? events : undefined;
  const listed = useMemo(() => {
    const own = filesOf(writes).map(runEntry);
    const whole = needsBranch ? branch.data && branchEntries(writes, branch.data.items) : own;
    if (!whole) return undefined;
    const keys = new Set(whole.map(({ key }) => key));
    // These have no change left, which is news to someone who saw one.
    const all = [...whole, ...own.filter(({ key }) => !keys.has(key))];

    const isInStep = (write: Write): boolean =>
      stepLog ? planStepOf(stepLog, write)?.id === (plan?.steps[step - 1]?.id ?? "") : write.step === step;
    const isWanted = ({ key, path, status }: Entry): boolean =>
      status !== "unchanged" || byFile.has(key) || named.includes(path);
    const inScope = (): Entry[] | undefined => {
      if (scope === "step") return stepEntries(writes, isInStep);
      return scope === "since" ? marksThen && sinceEntries(all, marksThen) : all.filter(isWanted);
    };
    const talkedOf = scope === "step" || scope === "since" ? [] : [...byFile.keys()];
    const opened = state.workspace ? named.filter((path) => !entryAt(all, path)) : [];
    const untouched = [...new Set([...talkedOf, ...opened])].filter(
      (path) => !all.some(({ key }) => key === path),
    );
    const entries = inScope();
    return (
      entries &&
      inTreeOrder([...entries, ...untouched.map((path) => untouchedEntry(path, named.includes(path)))])
    );
  }, [scope, writes, needsBranch, branch.data, marksThen, step, stepLog, byFile, named, state.workspace]);

  const isMissing = listed && search.file && !search.write && !entryAt(listed, search.file);
  if (isMissing && search.file && !named.includes(search.file)) setNamed([...named, search.file]);

  const history = search.write ? fileOf(writes, search.write) : undefined;
  const edit = history?.writes.find((write) => write.id === search.write);
  const alone = useMemo(() => (history && edit ? [editEntry(history, edit)] : NONE), [history, edit]);
  return {
    listed,
    entries: scope === "edit" ? alone : (listed ?? NONE),
    error: needsBranch ? branch.error : null,
    retry: () => void branch.refetch(),
  };
}
