import type { Captured } from "../../checkout/capture.ts";
import type { Residence } from "../../checkout/resident.ts";
import { NO_USAGE } from "../../models/usage.ts";
import { clip } from "../../protocol/clip.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Message } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import { pathsOf } from "../../protocol/run/changes.ts";
import { isGateOpen } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import { FILES_NAMED, submit, type Verdict } from "../../review/submit.ts";
import type { Entry } from "../../runs/log.ts";
import { maskText } from "../../runs/masking.ts";
import { guidesOnTheWayTo, roomForGuides } from "../guides.ts";
import { say as sayOfCalls } from "../messages.ts";
import { leftOutLines } from "../prompts/checks.ts";
import { END_YOUR_TURN, latestWrites, READ_ONLY, reviewed } from "../prompts/outside.ts";
import { nestedGuide } from "../prompts/repository.ts";
import { cutResult } from "../prompts/results.ts";
import { withinLimits } from "../tools/arguments.ts";
import { attempt } from "../tools/call.ts";
import { type Caller, failure, resultOf, type ToolResult } from "../tools/tool.ts";
import { say } from "./messages.ts";
import type { Deeds, Narration } from "./narration.ts";
import { callEntry } from "./records.ts";

const CALLS_IN_A_STEP = 2_000;
/** Each of its writes carries this much of a command. */
const NAME_CHARS = 200;

/** What ends the agent's process. It is logged only once that is over, so that a run which waits has none. */
interface Wait {
  entries: Entry[];
  held?: CallRef;
}

/** Where an outside agent's work meets review. One of its functions runs at a time. */
interface Checkpoints {
  /** What the agent must be told before it goes on. */
  readonly news: string[];
  readonly guides: Set<string>;
  /** The process must end: for a person, or because its folder has to be made anew. */
  readonly mustStop: boolean;
  stop(): void;
  beginTurn(): void;
  /** Counts a step for a turn in which the agent asked no model of ours. */
  countStep(): Promise<void>;
  logRows(): Promise<void>;
  /** Submits what differs in its folder, and undoes whatever is not accepted. */
  take(): Promise<void>;
  /** For when every process has ended. */
  takeLast(): Promise<Wait | undefined>;
  call(name: string, args: string): Promise<ToolResult>;
}

export function createCheckpoints(
  agent: Caller,
  residence: Residence,
  narration: Narration,
  guides: Set<string>,
): Checkpoints {
  const { claim } = agent;
  const news: string[] = [];
  let wait: Wait | undefined;
  let mustStop = false;
  let heldCommand: string | undefined;
  let promptedAt = claim.state.seq;
  let [synced, named] = [claim.state.writes.length, claim.state.writes.length];

  async function countStep(): Promise<void> {
    if (claim.state.lastReply > promptedAt) return;
    await claim.append(({ head }) => [
      { type: "replied", head, text: "", tools: [], usage: NO_USAGE, costUsd: 0 },
    ]);
  }

  /** A call is named by how far into its step it is logged, which no restart can repeat. */
  async function placed(rows: Deeds["rows"]): Promise<{ entries: Entry[]; next: CallRef }> {
    await countStep();
    const { lastReply: reply, seq } = await claim.refresh();
    const first = seq - reply;
    if (first + rows.length > CALLS_IN_A_STEP)
      throw new Problem("too_large", say("acp.flood", { calls: CALLS_IN_A_STEP }));
    const entries = rows.map((row, nth) => row({ reply, index: first + nth }));
    return { entries, next: { reply, index: first + rows.length } };
  }

  async function capture(): Promise<Captured> {
    const { changes, leftOut } = await residence.capture().catch((error: unknown): Captured => {
      if (!(error instanceof Problem) || error.kind !== "too_large") throw error;
      return { changes: [], leftOut: [{ path: ".", why: error.said }] };
    });
    const overtaken = new Set(
      claim.state.writes
        .slice(synced)
        .filter(({ blocked }) => !blocked)
        .flatMap(pathsOf),
    );
    const whyNot = (change: Captured["changes"][number]): Message | undefined =>
      wait
        ? say("acp.after_wait")
        : pathsOf(change).some((path) => overtaken.has(path))
          ? say("acp.overtaken")
          : undefined;
    const late = changes.flatMap((change) => {
      const why = whyNot(change);
      return why ? { path: change.path, why } : [];
    });
    return { changes: changes.filter((change) => !whyNot(change)), leftOut: [...leftOut, ...late] };
  }

  /** Gives the verdict instead of logging it, if that is to hold the changes. */
  async function judge(): Promise<Wait | undefined> {
    const { changes, leftOut } = await capture();
    const { rows, paths, command = heldCommand, hasFailedEdit } = narration.take();
    const undone = leftOut.slice(0, FILES_NAMED).map(({ path, why }) => (ref: CallRef) => {
      const made = { ref, name: "write_file", arguments: JSON.stringify({ path }) };
      return callEntry(made, { text: why.text, cause: why }, { subject: path, path });
    });
    if (hasFailedEdit && !isGateOpen(claim.state) && !wait) news.push(READ_ONLY);
    if (changes.length + rows.length + undone.length === 0) return undefined;

    const { entries, next: call } = await placed([...rows, ...undone]);
    const verdict = await verdictOn(changes, call, command);
    const isHeld = verdict?.kind === "held";
    const after = await claim.append(isHeld ? entries : [...entries, ...(verdict?.entries ?? [])]);
    heldCommand = isHeld ? command : undefined;
    if (isHeld) return { entries: verdict.entries, held: call };

    const isRemarkable =
      verdict &&
      (verdict.kind !== "accepted" ||
        [...verdict.blocked, ...verdict.accepted].some(({ findings }) => findings.length > 0));
    const lines = [...(isRemarkable ? [resultOf(verdict).text] : []), ...leftOutLines(leftOut)];
    if (isRemarkable) named = after.writes.length;
    if (lines.length > 0) news.push(reviewed(lines));
    await giveGuides([...paths, ...changes.map(({ path }) => path)]);
    return undefined;
  }

  async function verdictOn(
    changes: Captured["changes"],
    call: CallRef,
    command?: string,
  ): Promise<Verdict | undefined> {
    if (!agent.files || changes.length === 0) return undefined;
    await agent.files.reloadGuard();
    const cause = command
      ? ({ cause: "command", command: clip(maskText(command, []), NAME_CHARS) } as const)
      : ({ cause: "call" } as const);
    return submit(agent.files, claim.state, { ...cause, call, changes });
  }

  /** Its own reading of the repository's files for agents is switched off, with the hooks that come with it. */
  async function giveGuides(paths: readonly string[]): Promise<void> {
    const wanted = {
      room: roomForGuides(claim.state.contextTokens),
      hasHad: (path: string) => guides.has(path),
    };
    const folders = new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1)));
    const { files } = agent;
    if (!files) return;
    for (const folder of folders)
      for (const guide of await guidesOnTheWayTo(folder, files.workspace, wanted)) {
        guides.add(guide.path);
        news.push(nestedGuide(guide));
      }
  }

  async function take(): Promise<void> {
    if (mustStop) return;
    await residence.frozen(async () => {
      // Held changes stay where they are, and are captured again with whatever follows before the process ends.
      mustStop = (await judge()) !== undefined || !(await residence.sync());
      synced = claim.state.writes.length;
    });
  }

  async function call(name: string, args: string): Promise<ToolResult> {
    await take();
    if (mustStop || claim.state.reported) return failure(new Problem("conflict", sayOfCalls("call.skipped")));
    const { files } = agent;
    const [made] = withinLimits([{ type: "call", id: name, name, arguments: args }]);
    const { next: ref } = await placed([]);
    const asked = { id: name, name, arguments: args, ...made, type: "call", ref } as const;
    const { result, note, ...about } = await attempt(agent, asked, LIMITS.toolResultChars);
    const { entries = [], isPending } = result;
    const isWait = entries.some((entry) => "waitUntil" in entry && entry.waitUntil);
    const writes = claim.state.writes.slice(named).filter(({ blocked }) => !blocked);
    const text = [
      cutResult(result.text, LIMITS.toolResultChars),
      note,
      writes.length > 0 && latestWrites(writes),
      (isWait || result.endsTurn) && END_YOUR_TURN,
    ]
      .filter(Boolean)
      .join("\n\n");
    const logged = isPending ? [] : [callEntry(asked, result, about)];
    named = (await claim.append(isWait ? logged : [...logged, ...entries])).writes.length;
    if (isWait) [wait, mustStop] = [{ entries, held: isPending ? ref : undefined }, true];
    // A fixer has changed files, or a repository has been opened.
    else if (named > synced || agent.files !== files) await take();
    return { ...result, text };
  }

  return {
    news,
    guides,
    get mustStop() {
      return mustStop;
    },
    stop() {
      mustStop = true;
    },
    beginTurn() {
      promptedAt = claim.state.seq;
    },
    countStep,
    async logRows() {
      const rows = narration.takeRows();
      if (rows.length > 0) await claim.append((await placed(rows)).entries);
    },
    take,
    takeLast: async () => (await judge()) ?? wait,
    call,
  };
}
