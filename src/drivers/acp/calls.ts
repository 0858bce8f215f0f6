import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../../protocol/limits.ts";
import { Problem } from "../../protocol/problem.ts";
import { say } from "../messages.ts";
import { END_YOUR_TURN, lateResult, latestWrites, STILL_RUNNING } from "../prompts/outside.ts";
import { cutResult } from "../prompts/results.ts";
import { withinLimits } from "../tools/arguments.ts";
import { attempt } from "../tools/call.ts";
import { failure, type ToolResult } from "../tools/tool.ts";
import { checkpoint } from "./checkpoints.ts";
import { askToStop, countStep, inOrder, type Life, place } from "./life.ts";
import { callEntry } from "./records.ts";

/** Agents give up on a call that is silent for minutes, some after one. */
const PATIENCE_MS = 45_000;

/** Answers a call to one of Ridealong's tools. One that takes too long goes on, and its result becomes news. */
export async function answerCall(life: Life, name: string, args: string): Promise<ToolResult> {
  let isLate = false;
  const made = inOrder(life, async () => {
    const result = await makeCall(life, name, args);
    if (isLate) {
      life.news.add(lateResult(name, result.text));
      life.lateCalls--;
    }
    return result;
  });
  const result = await Promise.race([made, sleep(PATIENCE_MS, undefined, { ref: false })]);
  if (result) return result;
  isLate = true;
  life.lateCalls++;
  life.turn?.windDown();
  return { text: STILL_RUNNING };
}

async function makeCall(life: Life, name: string, args: string): Promise<ToolResult> {
  const { agent } = life;
  const { claim, files } = agent;
  life.narration.pause();
  await checkpoint(life);
  if (life.mustStop || claim.state.reported)
    return failure(new Problem("conflict", say("call.skipped"), { advice: END_YOUR_TURN }));

  const asked = { type: "call", id: name, name, arguments: args } as const;
  await countStep(life);
  const { next: ref } = await place(life, []);
  const call = { ...asked, ...withinLimits([asked])[0], type: "call", ref } as const;
  const { result, note, ...about } = await attempt(agent, call, LIMITS.toolResultChars);
  const { entries = [], isPending } = result;
  const unnamed = claim.state.writes.slice(life.writesNamed).filter(({ blocked }) => !blocked);
  const isWait = entries.some((entry) => "waitUntil" in entry && entry.waitUntil);
  await claim.append([...(isPending ? [] : [callEntry(call, result, about)]), ...(isWait ? [] : entries)]);
  life.writesNamed = claim.state.writes.length;

  if (isWait) {
    life.wait = { entries, held: isPending ? ref : undefined };
    askToStop(life);
  }
  if (claim.state.reported) life.turn?.windDown();
  // A fixer has changed files, or a repository has been opened.
  if (claim.state.writes.length > life.writesSynced || agent.files !== files) await checkpoint(life);
  const parts = [
    cutResult(result.text, LIMITS.toolResultChars),
    note,
    unnamed.length > 0 && latestWrites(unnamed),
    (life.mustStop || result.endsTurn) && END_YOUR_TURN,
  ];
  return { ...result, text: parts.filter(Boolean).join("\n\n") };
}
