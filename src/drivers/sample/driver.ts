import { setTimeout as sleep } from "node:timers/promises";
import type { Message } from "../../models/model.ts";
import { NO_USAGE } from "../../models/usage.ts";
import { isSameCall } from "../../protocol/run/changes.ts";
import type { RunEvent } from "../../protocol/run/events.ts";
import type { InboxItem } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import { betweenSteps, isDueBetweenSteps } from "../../review/between-steps.ts";
import { isDone, prepareToFinish } from "../../review/finishing.ts";
import { settle } from "../../review/submit.ts";
import type { Work } from "../../review/work.ts";
import { readEvents } from "../../runs/event-rows.ts";
import { stopped } from "../../runs/failures.ts";
import { reachedLimit } from "../../runs/limits.ts";
import { earlierRuns } from "../../runs/thread.ts";
import { sha256 } from "../../store/hash.ts";
import { type Driver, mayGoOn } from "../driver.ts";
import { nextTurn } from "./story.ts";
import { type Result, resultOf, type Turn } from "./turn.ts";

/** A profile that names this as its model gets the script with no pauses. */
export const INSTANT_MODEL = "scripted-instant";

const WORD_MS = 55;
const READING_MS = 1_100;

/** Plays the sample's script. It keeps nothing between turns: each is worked out from the run and its files. */
export const sampleDriver: Driver = async (context, work) => {
  const { claim, files } = work;
  const [first = claim.state] = (await earlierRuns(context.log, context.store, claim.state)).slice(-1);
  const events = await readEvents(context.store, claim.state.id, { after: 0 });
  const proposed = events.flatMap((event) => (event.type === "plan_proposed" ? event.steps : []));

  if (claim.state.head === 0) {
    const { briefing } = await work.project.brief();
    await claim.append([{ type: "briefed", ...briefing }, { type: "conversation_started" }]);
  }
  await finishHeldCall(work, events);

  while (mayGoOn(context, work)) {
    const limit = await reachedLimit(context.store, await claim.refresh());
    if (isDueBetweenSteps(claim.state)) await betweenSteps(work);
    else if (isDone(claim.state)) await claim.append(await prepareToFinish(work));
    else if (limit) await claim.append([stopped(limit)]);
    else {
      const heard = await takeInbox(work);
      const { hasShell } = await work.project.sandbox();
      const scene = files && { state: claim.state, workspace: files.workspace, hasShell, proposed };
      await play(work, await nextTurn(first.created.task, scene, heard));
    }
  }
};

async function takeInbox({ claim }: Work): Promise<readonly InboxItem[]> {
  let { inbox } = claim.state;
  if (inbox.length > 0) {
    await claim.append((state) => {
      inbox = state.inbox;
      return [{ type: "delivered", items: inbox.map(({ seq }) => seq) }];
    });
  }
  return inbox;
}

/** Logs a turn as any agent's is logged, so that the feed, a call's details and a rewind treat it alike. */
async function play(work: Work, { say: text, calls }: Turn): Promise<void> {
  const { claim } = work;
  if (text && claim.state.created.profile.model !== INSTANT_MODEL) await speak(work, text);
  const sealed: Message = {
    role: "assistant",
    parts: calls.map(({ tool, args }) => ({
      type: "call",
      id: tool,
      name: tool,
      arguments: JSON.stringify(args),
    })),
  };
  const tools = calls.map(({ tool }) => tool);
  const { lastReply: reply } = await claim.append(({ head }) => [
    { type: "replied", head, text, tools, usage: NO_USAGE, costUsd: 0, sealed },
  ]);
  for (const [index, { tool, args, make }] of calls.entries()) {
    const call = { reply, index };
    await record(work, { call, tool, path: args.path }, await make(work, call));
  }
}

async function speak({ signal, showText }: Work, text: string): Promise<void> {
  let said = "";
  for (const word of text.split(/(?<=\s)/)) {
    said += word;
    showText(said);
    await sleep(WORD_MS, undefined, { signal });
  }
  await sleep(READING_MS, undefined, { signal });
}

/** A held write's call has no result until a person has decided. */
async function finishHeldCall(work: Work, events: readonly RunEvent[]): Promise<void> {
  const { claim, files } = work;
  const { call, path } = claim.state.heldWrites.at(-1)?.write ?? {};
  if (!files || call?.reply !== claim.state.lastReply) return;
  if (events.some((event) => event.type === "tool_returned" && isSameCall(event.call, call))) return;
  const verdict = await settle(files, claim.state, call);
  if (verdict) await record(work, { call, tool: "write_file", path }, resultOf(verdict));
}

async function record(
  { claim }: Work,
  about: { call: CallRef; tool: string; path?: string },
  { entries, text, cause }: Result,
): Promise<void> {
  if (text === undefined) return void (await claim.append(entries));
  const sealed: Message = { role: "result", text, isError: cause !== undefined };
  const fingerprint = sha256(`${about.tool}\n${about.path}\n${text}`).slice(0, 12);
  await claim.append([
    ...entries,
    { type: "tool_returned", ...about, subject: about.path, error: cause?.text, cause, fingerprint, sealed },
  ]);
}
