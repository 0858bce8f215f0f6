import { isSameCall } from "../../../src/protocol/run/changes.ts";
import type { EventOf, RunEvent } from "../../../src/protocol/run/events.ts";
import { architectureTellers } from "./tell/architecture.ts";
import { lifeTellers } from "./tell/life.ts";
import { placeOf, reviewTellers } from "./tell/review.ts";
import { type Earlier, PATHS_NAMED, type Tellers, type Told } from "./tell/tellers.ts";
import { workTellers } from "./tell/work.ts";

/** An item never changes: a check's or a command's is replaced when it ends, and whatever else moves on comes from the state. */
export type FeedItem = Told & { seq: number; at: string; abandoned?: boolean };

/** What a rewind abandoned, under the `seq` of that rewind. */
export interface Fold {
  kind: "fold";
  seq: number;
  items: FeedItem[];
}

export type FeedEntry = FeedItem | Fold;

const TELLERS: Tellers<RunEvent["type"]> = {
  ...lifeTellers,
  ...workTellers,
  ...architectureTellers,
  ...reviewTellers,
};

/** A feed in the making. */
interface Telling {
  entries: FeedEntry[];
  earlier: Earlier;
  deliveredAt: number;
  /** The `seq` of each write, by id, since not every write has a row. */
  writtenAt: Map<string, number>;
  events: readonly RunEvent[];
}

// By a log's first event, so that a log that has grown is told on from where it was left.
const tellings = new WeakMap<RunEvent, Telling>();

/** Turns a log, or its latest part, into the feed. Bookkeeping, and events from a newer server, give no item. */
export function feedOf(events: readonly RunEvent[]): FeedEntry[] {
  const [first] = events;
  if (!first) return [];
  const known = tellings.get(first);
  const telling = known && known.events.at(-1) === events[known.events.length - 1] ? known : newTelling();
  for (const event of events.slice(telling.events.length)) add(telling, event);
  telling.events = events;
  tellings.set(first, telling);
  return telling.entries.slice();
}

/** The feed's rows, with the items of each open fold below it. */
export function unfold(entries: readonly FeedEntry[], open: readonly number[]): readonly FeedEntry[] {
  if (open.length === 0) return entries;
  return entries.flatMap((entry) =>
    entry.kind === "fold" && open.includes(entry.seq) ? [entry, ...entry.items] : entry,
  );
}

/** A fold shares its `seq` with the rewind's own row. The list asks for every key, so they are cheap numbers. */
export function keyOf({ kind, seq }: FeedEntry): number {
  return kind === "fold" ? -seq : seq;
}

function newTelling(): Telling {
  const earlier: Earlier = { places: new Map(), dormant: new Set(), isRewind: false, finished: false };
  return { entries: [], earlier, deliveredAt: 0, writtenAt: new Map(), events: [] };
}

function add(telling: Telling, event: RunEvent): void {
  if (event.type === "delivered") telling.deliveredAt = event.seq;
  if (event.type === "rewound") telling.entries = foldAway(telling, event);
  if (event.type === "wrote") telling.writtenAt.set(event.id, event.seq);
  const { entries, earlier } = telling;
  if (event.type === "check_finished") {
    const index = entries.findLastIndex((entry) => entry.kind === "check" && entry.check.id === event.id);
    const started = entries[index];
    if (started?.kind === "check")
      entries[index] = { ...started, check: { ...started.check, result: event } };
  }
  if (event.type === "command_finished") {
    const index = entries.findLastIndex((entry) => idOf(entry) === event.id);
    const started = entries[index];
    if (started?.kind === "command") entries[index] = { ...started, run: { ...started.run, result: event } };
  }
  // One that waited for its turn has its row already.
  const isStart = event.type === "check_started" || event.type === "command_started";
  if (isStart && entries.some((entry) => idOf(entry) === event.id)) return;
  if (isRetold(entries.at(-1), event)) entries.pop();

  const told = countAmongMore(entries, event) ?? tell(event.type, event, earlier);
  if (told) entries.push(Object.assign(told, { seq: event.seq, at: event.at }));
  note(event, earlier);
}

/** A codemod's writes would bury the feed, so past the first few they share a row. One with findings keeps its own. */
function countAmongMore(entries: FeedEntry[], event: RunEvent): Told | undefined {
  if (event.type !== "wrote" || event.cause !== "command" || event.findings.length > 0) return undefined;
  const { call } = event;
  if (!call) return undefined;
  const more = (count: number): Told => ({ kind: "line", says: { key: "changedMore", count }, call });
  const last = entries.at(-1);
  if (last?.kind === "line" && last.says.key === "changedMore" && isSameCall(last.call, call)) {
    entries.pop();
    return more((last.says.count ?? 0) + 1);
  }
  const first = entries.at(-PATHS_NAMED);
  return first?.kind === "write" && isSameCall(first.write.call, call) ? more(1) : undefined;
}

function idOf(entry: FeedEntry): string | undefined {
  return entry.kind === "check" ? entry.check.id : entry.kind === "command" ? entry.run.id : undefined;
}

function tell<Type extends RunEvent["type"]>(
  type: Type,
  event: EventOf<Type>,
  earlier: Earlier,
): Told | undefined {
  return TELLERS[type]?.(event, earlier);
}

/** A closing reply doubles as the summary, which the result shows. A blocked write follows its failed call. */
function isRetold(last: FeedEntry | undefined, event: RunEvent): boolean {
  if (event.type === "finishing")
    return last?.kind === "reply" && last.text === event.outcome?.summary.trim();
  return (
    event.type === "wrote" &&
    last?.kind === "failure" &&
    last.call !== undefined &&
    isSameCall(event.call, last.call)
  );
}

function note(event: RunEvent, earlier: Earlier): void {
  earlier.lastType = event.type;
  if (event.type === "created") earlier.isRewind = event.rewindTo !== undefined;
  if (event.type === "plan_proposed" || event.type === "plan_approved") earlier.plan = event.steps;
  if (event.type === "rewound") earlier.plan = event.kept.plan?.steps;
  if (event.type === "plan_proposed" || event.type === "rewound") earlier.step = undefined;
  if (event.type === "plan_step_updated" || event.type === "wrote") earlier.step = event.step;
  if (event.type === "write_held") earlier.held = event;
  if (event.type === "held_write_decided" && event.decision === "refuse")
    earlier.toldCall = earlier.held?.write.call;
  if (event.type === "commented") earlier.places.set(event.id, placeOf(event));
  for (const comment of event.type === "comments_taken" ? event.comments : []) {
    earlier.places.set(comment.id, placeOf(comment));
    if (comment.dormant) earlier.dormant.add(comment.id);
  }
  if (event.type === "comment_reopened") earlier.dormant.delete(event.id);
  if (event.type === "finishing") earlier.finished = true;
  if (event.type === "wrote") {
    earlier.toldCall = event.call;
    earlier.places.set(event.id, event.path);
  }
}

/** What still reaches the agent stays out of the fold: comments on writes that were kept, and messages not yet heard. */
function foldAway(
  { entries, deliveredAt, writtenAt }: Telling,
  { from, seq }: EventOf<"rewound">,
): FeedEntry[] {
  const before = entries.filter((entry) => entry.seq < from);
  const since = entries
    .filter((entry) => entry.seq >= from)
    .flatMap((entry) => (entry.kind === "fold" ? entry.items : entry));
  const livesOn = (item: FeedItem): boolean =>
    !item.abandoned &&
    ((item.kind === "comment" &&
      (!item.comment.writeId || (writtenAt.get(item.comment.writeId) ?? from) < from)) ||
      (item.kind === "steering" && item.seq > deliveredAt));
  const items = since.filter((item) => !livesOn(item)).map((item) => ({ ...item, abandoned: true }));
  return [...before, { kind: "fold", seq, items }, ...since.filter(livesOn)];
}
