import type { Captured } from "../../checkout/capture.ts";
import { clip } from "../../protocol/clip.ts";
import type { Message } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import { pathsOf } from "../../protocol/run/changes.ts";
import { isGateOpen } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import { FILES_NAMED, namedPaths, submit, type Verdict } from "../../review/submit.ts";
import { maskText } from "../../runs/masking.ts";
import type { Change } from "../../workspace/types.ts";
import { guidesOnTheWayTo, roomForGuides } from "../guides.ts";
import { say as sayOfCalls } from "../messages.ts";
import { leftOutLines } from "../prompts/checks.ts";
import { FOLDER_RENEWED, READ_ONLY, reviewed } from "../prompts/outside.ts";
import { nestedGuide } from "../prompts/repository.ts";
import { resultOf } from "../tools/tool.ts";
import { askToStop, countStep, type Life, place, type Wait } from "./life.ts";
import { say } from "./messages.ts";
import type { Row } from "./narration.ts";
import { callEntry } from "./records.ts";

// Where an outside agent's work meets review.

/** Each of its writes carries this much of a command. */
const COMMAND_CHARS = 200;

/** Submits what differs in the agent's folder, and undoes whatever is not accepted. */
export async function checkpoint(life: Life): Promise<void> {
  if (life.mustStop) return;
  await life.residence.frozen(async () => {
    // Held changes stay where they are, and the last checkpoint finds them again, with whatever has followed.
    if (await review(life)) return askToStop(life);
    life.writesSynced = life.agent.claim.state.writes.length;
    if (await life.residence.sync()) return;
    life.news.add(FOLDER_RENEWED);
    askToStop(life);
  });
}

/** For when every process has ended. Gives what the run must now wait for. */
export async function lastCheckpoint(life: Life): Promise<Wait | undefined> {
  if (!life.isLastReviewed) life.wait = (await review(life)) ?? life.wait;
  life.isLastReviewed = true;
  return life.wait;
}

/** The last checkpoint of a run that is ending. Nobody can be asked any more, so a hold is dropped, and people are told. */
export async function salvage(life: Life): Promise<void> {
  const { claim } = life.agent;
  const { entries = [] } = (await lastCheckpoint(life)) ?? {};
  const held = entries.find((entry) => entry.type === "write_held");
  if (!held) return;
  const blocked = entries.filter(({ type }) => type === "wrote");
  await claim.append(blocked);
  const why = say("acp.unasked", { paths: namedPaths(held.holds) });
  const dropped = held.writes.map(({ path }) => ({ path, why }));
  await claim.append((await place(life, tellLeftOut(life, dropped))).entries);
}

/** Logs what the agent says that it did, together with the verdict on what it changed. A hold is returned instead. */
async function review(life: Life): Promise<Wait | undefined> {
  const { claim } = life.agent;
  const { changes, leftOut } = await capture(life);
  const { rows, paths, command = life.heldCommand, hasFailedEdit } = life.narration.take();
  if (hasFailedEdit && !isGateOpen(claim.state) && !life.wait) life.news.add(READ_ONLY);
  rows.push(...tellLeftOut(life, leftOut));
  if (changes.length + rows.length === 0) return undefined;

  if (changes.length > 0) await countStep(life);
  const { entries, next: call } = await place(life, rows);
  const verdict = await verdictOn(life, changes, call, command);
  if (verdict?.kind === "held") {
    life.heldCommand = command;
    await claim.append(entries);
    return { entries: verdict.entries, held: call };
  }
  await claim.append([...entries, ...(verdict?.entries ?? [])]);
  if (verdict) tellVerdict(life, verdict);
  await giveGuides(life, [...paths, ...changes.map(({ path }) => path)]);
  return undefined;
}

async function capture(life: Life): Promise<Captured> {
  const found = await life.residence.capture().catch((error: unknown): Captured => {
    if (!(error instanceof Problem) || error.kind !== "too_large") throw error;
    return { changes: [], leftOut: [{ path: ".", why: error.said }] };
  });
  const captured: Captured = { changes: [], leftOut: [...found.leftOut] };
  for (const change of found.changes) {
    const why = obstacleTo(life, change);
    if (why) captured.leftOut.push({ path: change.path, why });
    else captured.changes.push(change);
  }
  return captured;
}

/** Why a change cannot even be submitted. */
function obstacleTo({ agent, hasRepository, wait, writesSynced }: Life, change: Change): Message | undefined {
  if (!hasRepository) return sayOfCalls("call.no_repository");
  if (wait) return say("acp.after_wait");
  const own = pathsOf(change);
  const isOvertaken = agent.claim.state.writes
    .slice(writesSynced)
    .some((write) => !write.blocked && pathsOf(write).some((path) => own.includes(path)));
  return isOvertaken ? say("acp.overtaken") : undefined;
}

async function verdictOn(
  { agent: { claim, files } }: Life,
  changes: Change[],
  call: CallRef,
  command?: string,
): Promise<Verdict | undefined> {
  if (!files || changes.length === 0) return undefined;
  await files.reloadGuard();
  const cause = command
    ? ({ cause: "command", command: clip(maskText(command, []), COMMAND_CHARS) } as const)
    : ({ cause: "call" } as const);
  return submit(files, claim.state, { ...cause, call, changes });
}

/** Changes that were simply accepted are worth no interruption. */
function tellVerdict({ news }: Life, verdict: Verdict): void {
  const isPlain =
    verdict.kind === "accepted" &&
    [...verdict.blocked, ...verdict.accepted].every(({ findings }) => findings.length === 0);
  if (!isPlain) news.add(reviewed([resultOf(verdict).text]));
}

/** Gives the rows that tell people too. What is found again before the agent has heard of it is told once. */
function tellLeftOut({ news }: Life, leftOut: Captured["leftOut"]): Row[] {
  const text = reviewed(leftOutLines(leftOut));
  if (leftOut.length === 0 || news.has(text)) return [];
  news.add(text);
  return leftOut.slice(0, FILES_NAMED).map(({ path, why }) => (ref) => {
    const call = { ref, name: "write_file", arguments: JSON.stringify({ path }) };
    return callEntry(call, { text: why.text, cause: why }, { subject: path, path });
  });
}

/** Its own reading of the repository's files for agents is switched off, with the hooks that come with it. */
export async function giveGuides({ agent, guides, news }: Life, paths: readonly string[]): Promise<void> {
  if (!agent.files) return;
  const room = roomForGuides(agent.claim.state.contextTokens);
  const wanted = { room, hasHad: (path: string) => guides.has(path) };
  for (const folder of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1))))
    for (const guide of await guidesOnTheWayTo(folder, agent.files.workspace, wanted)) {
      guides.add(guide.path);
      news.add(nestedGuide(guide));
    }
}
