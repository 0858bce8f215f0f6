import { foldersAbove } from "../git/paths.ts";
import type { Person } from "../protocol/accounts.ts";
import { coded, type Message } from "../protocol/message.ts";
import { filesOf, isSameCall, pathsOf } from "../protocol/run/changes.ts";
import type { LineCounts } from "../protocol/run/diff.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { fold } from "../protocol/run/fold.ts";
import { type HeldWrite, isGateOpen, type RunState } from "../protocol/run/state.ts";
import type { CallRef, FileRef, Write } from "../protocol/run/writes.ts";
import { refTo } from "../runs/contents.ts";
import { shortId } from "../runs/ids.ts";
import { searchAhead } from "../runs/masking.ts";
import { waitDeadline } from "../runs/waits.ts";
import { compressAhead } from "../store/compression.ts";
import { BYTES_A_FILE, createPacer } from "../threads/give-way.ts";
import { compare } from "../workspace/changes.ts";
import { lookAlikeKey } from "../workspace/paths.ts";
import { decodeText } from "../workspace/text.ts";
import type { Change } from "../workspace/types.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Attempt, evidenceOf, textsFor } from "./evidence.ts";
import { say } from "./messages.ts";
import { holdOn, stepOf } from "./permit.ts";
import type { Files } from "./work.ts";

export const FILES_NAMED = 20;

/** The gate and the permit bind an agent. What a person wrote, or an earlier run was allowed, meets only the Guard. */
type Cause =
  | { cause: "call"; call: CallRef }
  | { cause: "command"; call: CallRef; command: string }
  | { cause: "person"; by: Person; call?: undefined }
  | { cause: "carried"; call?: undefined };

/** Changes to different files, each worked out against the workspace as it is. */
type ChangeSet = Cause & { changes: readonly Change[] };

/** What became of the changes that the Guard let by. `blocked` is when it let none by. */
export type Verdict = { blocked: Write[]; entries: Logged[] } & (
  | { kind: "accepted"; accepted: Write[] }
  | { kind: "blocked" }
  | { kind: "held" }
  | { kind: "refused"; why: Message }
);

type Logged = NewEvent & { blobs?: readonly Buffer[] };

/**
 * The one way that files change. The caller appends `entries`, all at once and with its own. The workspace takes the
 * changes before the log does: if that append fails, this workspace is dropped and the next is built from the log.
 */
export async function submit(
  files: Files,
  state: RunState,
  { changes, ...cause }: ChangeSet,
): Promise<Verdict> {
  if (cause.call && changes.length > 0 && !isGateOpen(state))
    return { kind: "refused", why: say("gate.shut"), blocked: [], entries: [] };

  await compressAhead(changes.flatMap(blobsOf));
  const attempts: Attempt[] = [];
  const workspace = changes.length > 1 ? withAll(files.workspace, changes) : files.workspace;
  const pace = createPacer();
  for (const change of changes) {
    const findings = await files.guard.check(change, workspace);
    const blocked = findings.some(({ action }) => action === "block");
    const write = { ...describe(change), ...cause, step: stepOf(state, change.path), findings, blocked };
    if (findings.length > 0 && write.after && change.after)
      await searchAhead(write.after.hash, change.after.bytes);
    attempts.push({ change, write });
    await pace(BYTES_A_FILE + (change.after?.bytes.length ?? 0));
  }
  blockWhatLacksRoom(attempts.map(({ write }) => write));
  const stopped = attempts.filter(({ write }) => write.blocked);
  const passed = attempts.filter(({ write }) => !write.blocked);
  const blocked = stopped.map(({ write }) => write);
  const entries = stopped.map(
    ({ change, write }): Logged => ({ type: "wrote", ...write, blobs: blobsOf(change) }),
  );
  if (passed.length === 0 && blocked.length > 0) return { kind: "blocked", blocked, entries };

  const allowed = cause.call && heldFor(state, cause.call);
  const holds = passed
    .filter(({ write }) => cause.call && !(allowed?.status === "allowed" && wasSeen(write, allowed)))
    .flatMap(({ write }) => pathsOf(write).flatMap((path) => holdOn(state, path) ?? []));
  const [first] = holds;
  const lead = first && passed.find(({ write }) => pathsOf(write).includes(first.path))?.write;
  if (!first || !lead) return accept(files, state, passed, { blocked, entries });

  const writes = passed.map(({ write }) => write);
  const blobs = passed.flatMap(({ change }) => blobsOf(change));
  const held = { type: "write_held", write: lead, reason: first.reason, writes, holds, blobs } as const;
  // Once one held write has gone unanswered, nobody is taken to be there.
  if (!state.heldWrites.some(({ status }) => status === "unanswered"))
    return { kind: "held", blocked, entries: [...entries, { ...held, waitUntil: waitDeadline(state) }] };
  const why = say("permit.unanswered", { paths: namedPaths(holds) });
  return {
    kind: "refused",
    why,
    blocked,
    entries: [...entries, held, { type: "held_write_decided", id: lead.id, decision: "refuse" }],
  };
}

/** The verdict on a call whose changes were held and have been decided. What was on the screen is what is written. */
export async function settle(files: Files, state: RunState, call: CallRef): Promise<Verdict | undefined> {
  const held = heldFor(state, call);
  if (!held || held.status === "held") return undefined;
  const blocked = state.writes.filter((write) => isSameCall(write.call, call));
  if (held.status !== "allowed") {
    const why = say(`permit.${held.status}`, { paths: namedPaths(held.holds) });
    return { kind: "refused", why, blocked, entries: [] };
  }
  const changes: Change[] = [];
  for (const { path, from, hunks, trace, additions, deletions, ...write } of held.writes) {
    const [before, after] = [await files.readContent(write.before), await files.readContent(write.after)];
    changes.push({ path, from, hunks, trace, additions, deletions, before, after });
  }
  const { command } = held.write;
  const cause: Cause = command === undefined ? { cause: "call", call } : { cause: "command", call, command };
  const verdict = await submit(files, state, { ...cause, changes });
  return { ...verdict, blocked: [...blocked, ...verdict.blocked] };
}

/** A file whose deletion or move is blocked stays. Nothing may then take its name, or make a folder of it, or a file of its folder. */
function blockWhatLacksRoom(writes: readonly Write[]): void {
  const namesOf = (path: string): string[] =>
    [...foldersAbove(path), path].map((name) => lookAlikeKey(name).toLowerCase());
  const arriving = writes
    .filter(({ before, from }) => !before || from)
    .map((write) => ({ write, names: namesOf(write.path) }));
  const blocked = writes.filter((write) => write.blocked);
  // The list grows as it is read, since a move that is blocked here leaves its own file in place.
  for (const { path, from, after, findings } of blocked) {
    if (after && !from) continue;
    const staying = namesOf(from ?? path);
    const rule = findings.find(({ action }) => action === "block")?.rule ?? "";
    for (const { write, names } of arriving) {
      const depth = Math.min(names.length, staying.length) - 1;
      if (write.blocked || names[depth] !== staying[depth]) continue;
      const why = say("write.in_the_way", { path: from ?? path });
      write.findings = [...write.findings, { rule, action: "block", message: why.text, ...coded(why) }];
      write.blocked = true;
      blocked.push(write);
    }
  }
}

/** As many as a message can hold. */
export function namedPaths(files: readonly { path: string }[]): string[] {
  const paths = files.slice(0, FILES_NAMED).map(({ path }) => path);
  return files.length > paths.length ? [...paths, "…"] : paths;
}

function heldFor({ heldWrites }: RunState, call: CallRef): HeldWrite | undefined {
  return heldWrites.findLast(({ write }) => isSameCall(write.call, call));
}

function wasSeen({ path, after }: Write, { writes }: HeldWrite): boolean {
  return writes.some((seen) => seen.path === path && seen.after?.hash === after?.hash);
}

async function accept(
  files: Files,
  before: RunState,
  attempts: readonly Attempt[],
  { blocked, entries }: Pick<Verdict, "blocked" | "entries">,
): Promise<Verdict> {
  const accepted: Write[] = [];
  const texts = textsFor(files, attempts);
  const all = [...entries];
  let [state, folded] = [before, 0];
  for (const { change, write: judged } of (
    await Promise.all(attempts.map((each) => asLogged(before, each)))
  ).flat()) {
    const generated = await files.workspace.isGenerated(change.path);
    const write = { ...judged, generated, net: await netOf(files, before, change) };
    // Each write is judged against the comments as those before it leave them.
    if (before.comments.length > 0) [state, folded] = [asIfAppended(state, all.slice(folded)), all.length];
    const evidence = before.comments.length > 0 ? await evidenceOf(state, write, texts) : [];
    all.push({ type: "wrote", ...write, blobs: blobsOf(change) }, ...evidence);
    accepted.push(write);
  }
  for (const { change } of attempts) files.workspace.apply(change);
  return { kind: "accepted", accepted, blocked, entries: all };
}

export function asIfAppended(state: RunState, entries: readonly Logged[]): RunState {
  return fold(
    state,
    entries.map((entry, index) => ({ ...entry, seq: state.seq + index + 1, at: state.at })),
  );
}

/** A move onto a file that the run deleted joins two histories, so it is logged as a creation and a deletion. */
async function asLogged(state: RunState, attempt: Attempt): Promise<Attempt[]> {
  const { from, path, before, after } = attempt.change;
  if (!from || !historyOf(state, path)) return [attempt];
  const [created, deleted] = [await compare(path, null, after), await compare(from, before, null)];
  const { findings, step, cause, call, command } = attempt.write;
  const copy = { copiedFrom: from, trace: { hunks: [], moves: [], swaps: [] }, findings };
  return [
    { change: created, write: { ...describe(created), step, cause, call, command, blocked: false, ...copy } },
    {
      change: deleted,
      write: { ...describe(deleted), step, cause, call, command, blocked: false, findings: [] },
    },
  ];
}

async function netOf(files: Files, state: RunState, change: Change): Promise<LineCounts> {
  const history = historyOf(state, change.from ?? change.path);
  const { additions, deletions } = history
    ? await compare(change.path, await files.readContent(history.before), change.after)
    : change;
  return { additions, deletions };
}

function historyOf({ writes }: RunState, path: string): { before: FileRef | null } | undefined {
  return filesOf(writes).find((file) => file.path === path && file.writes.some(({ blocked }) => !blocked));
}

/** A file may import another that arrives with it, and a rule must see where that leads. */
function withAll(workspace: Workspace, changes: readonly Change[]): Workspace {
  const arriving = new Map(changes.flatMap(({ path, after }) => (after ? [[path, after.bytes]] : [])));
  return {
    ...workspace,
    paths: () => [...new Set([...workspace.paths(), ...arriving.keys()])],
    async readText(path) {
      const bytes = arriving.get(path);
      return bytes ? decodeText(bytes) : workspace.readText(path);
    },
  };
}

/** A change as the log holds it, taken as its file's first. */
function describe({ before, after, ...change }: Change): Omit<Write, "cause" | "blocked" | "findings"> {
  const net = { additions: change.additions, deletions: change.deletions };
  return { id: shortId(), ...change, before: refTo(before), after: refTo(after), net };
}

/** The earlier content is kept too, in case the base is lost. */
function blobsOf({ before, after }: Change): Buffer[] {
  return [before, after].flatMap((content) => content?.bytes ?? []);
}
