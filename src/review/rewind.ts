import { forget } from "../memory/memories.ts";
import { personOf, type User } from "../protocol/accounts.ts";
import type { Rewind } from "../protocol/api/commands.ts";
import { memoised } from "../protocol/derived.ts";
import { Problem } from "../protocol/problem.ts";
import { filesOf } from "../protocol/run/changes.ts";
import type { Comment, Place } from "../protocol/run/comments.ts";
import type { EventOf, NewEvent } from "../protocol/run/events.ts";
import { fold } from "../protocol/run/fold.ts";
import { commentsAfterRewind } from "../protocol/run/folds/rewind.ts";
import { placeAt } from "../protocol/run/placement.ts";
import { hasEnded, type RunState } from "../protocol/run/state.ts";
import { outcomeMemory } from "../runs/change.ts";
import { assertContentsKept, storedText, writeOf } from "../runs/contents.ts";
import { readEvents } from "../runs/event-rows.ts";
import type { RunLog } from "../runs/log.ts";
import { maskState } from "../runs/masking.ts";
import { laterRuns } from "../runs/thread.ts";
import type { Tx } from "../store/store.ts";
import { saysSomething } from "../workspace/trace.ts";
import { assertUnfinished } from "./commands.ts";
import { continueRun } from "./continuation.ts";
import { say } from "./messages.ts";
import { quotable, regained } from "./quotes.ts";
import { asIfAppended } from "./submit.ts";

/** Goes back to the start of the step that made a write. Returns the id of the run that goes on. */
export async function rewindRun(
  log: RunLog,
  tx: Tx,
  user: User,
  runId: string,
  { writeId, instructions }: Rewind,
): Promise<string> {
  const state = await log.lock(tx, runId);
  assertContentsKept(state);
  const write = writeOf(state, writeId);
  if (!write.call || !state.writes.includes(write)) {
    throw new Problem("invalid", say("rewind.no_step"));
  }
  if (!hasEnded(state)) assertUnfinished(state);

  const from = write.call.reply;
  const events = await readEvents(tx, runId, { after: 0 });
  const { memories } = state;
  const keptMemories = new Set(memories.filter(({ seq }) => seq < from).map(({ content }) => content));
  for (const memory of memories) {
    if (!keptMemories.has(memory.content)) await forget(tx, state.created.projectId, { ...memory, runId });
  }

  const rewind = { writeId, instructions, from, kept: keptOf(fold(undefined, events.slice(0, from - 1))) };
  const found = await linesThatWereThere(tx, state, rewind.kept.writes);
  if (hasEnded(state)) {
    const comments = commentsAfterRewind(asIfAppended(state, found), rewind);
    return rewindEndedRun(log, tx, user, state, rewind, comments);
  }

  await log.append(tx, state, [...found, { type: "rewound", by: personOf(user), ...rewind }]);
  // The worker is about to be interrupted, which is no crash to resume from.
  await tx.db.updateTable("runs").set({ claimed: 0 }).where("id", "=", runId).execute();
  return runId;
}

/** Lines that the abandoned part changed and changed back, or deleted and wrote elsewhere, do not go with it. */
async function linesThatWereThere(tx: Tx, state: RunState, version: number): Promise<NewEvent[]> {
  const { writes } = state;
  const textOf = memoised(async (hash?: string) => quotable(await storedText(tx, state.id, hash)));

  async function amongDeleted(comment: Comment): Promise<Place | undefined> {
    for (const { path, from = path, before } of filesOf(writes.slice(version))) {
      const text = await textOf(before?.hash);
      const found = (await text.find(comment, { line: 1, count: text.lineCount }))
        .map((span) => ({ ...span, path: from, hash: before?.hash, outdated: false }))
        .find((place) => placeAt([{ ...place, version }], writes)?.count === 0);
      if (found) return found;
    }
    return undefined;
  }

  const placed: EventOf<"comments_placed">["placed"] = [];
  for (const comment of state.comments) {
    const then = placeAt(comment.sightings, writes, version);
    if (!then?.outdated || comment.sightings.some((sighting) => sighting.version <= version)) continue;
    const place =
      (await regained(await textOf(then.hash), comment, then)) ??
      (saysSomething(comment.lineText) && (await amongDeleted(comment)));
    if (place) placed.push({ id: comment.id, sighting: { ...place, version } });
  }
  return placed.length > 0 ? [{ type: "comments_placed", placed }] : [];
}

/** The log of an ended run is closed, so a continuation does the going back. */
async function rewindEndedRun(
  log: RunLog,
  tx: Tx,
  user: User,
  state: RunState,
  { writeId, instructions }: Rewind,
  commentsThen: readonly Comment[],
): Promise<string> {
  const builtOn = (await laterRuns(log, tx, state)).find(({ pushed }) => pushed);
  if (builtOn) {
    throw new Problem("conflict", say("rewind.built_on", { runId: builtOn.id }));
  }

  const content = outcomeMemory(await maskState(tx, state));
  await forget(tx, state.created.projectId, { content, runId: state.id });
  // On an ended run nothing is queued: what the agent heard only in the abandoned part is simply open.
  const comments = commentsThen.map(
    (comment): Comment => (comment.status === "queued" ? { ...comment, status: "delivered" } : comment),
  );
  const gone = comments.filter(
    ({ rewound }, index) => rewound && state.comments[index]?.status !== "resolved",
  );
  await log.append(
    tx,
    state,
    gone.map(({ id }) => ({ type: "comment_resolved", by: personOf(user), id, rewound: true })),
  );
  return continueRun(
    log,
    tx,
    user,
    state.id,
    { instructions, noteIds: [] },
    { rewind: { writeId, comments } },
  );
}

function keptOf(then: RunState): EventOf<"rewound">["kept"] {
  return {
    plan: then.plan,
    evidence: Object.fromEntries(
      then.comments.flatMap(({ id, evidence }) => (evidence ? [[id, evidence]] : [])),
    ),
    conversationStart: then.conversationStart,
    contextUsed: then.contextUsed,
    writes: then.writes.length,
    heldWrites: then.heldWrites.length,
    questions: then.questions.length,
    steering: then.steering.length - then.inbox.filter(({ type }) => type === "steered").length,
    checks: then.checks.length,
    architectureEdits: then.architectureEdits.length,
  };
}
