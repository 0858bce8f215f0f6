import { Problem } from "../../protocol/problem.ts";
import { giveWay } from "../../threads/give-way.ts";
import type { Call } from "../conversation.ts";
import { guidesOnTheWayTo, roomForGuides } from "../guides.ts";
import { say } from "../messages.ts";
import { nestedGuide } from "../prompts/repository.ts";
import { cutResult } from "../prompts/results.ts";
import { attempt, resultEntry } from "../tools/call.ts";
import { failure } from "../tools/tool.ts";
import type { Agent } from "./agent.ts";
import { roomForResult } from "./room.ts";

/** Runs one call. Its effect and its result are one append, so a crash leaves both or neither. */
export async function runCall(agent: Agent, call: Call): Promise<void> {
  const { conversation, claim, files } = agent;
  await giveWay(call.arguments.length);
  const room = roomForResult(agent);
  const { result, note, ...about } = await attempt(agent, call, room);
  const { entries = [] } = result;
  if (result.isPending) return conversation.record(() => entries);

  const wanted = { room: roomForGuides(claim.state.contextTokens), hasHad: conversation.hasGuide };
  const guides = about.path && files ? await guidesOnTheWayTo(about.path, files.workspace, wanted) : [];
  const appendix = [note ?? [], guides.map(nestedGuide)]
    .flat()
    .map((text) => `\n\n${text}`)
    .join("");
  const text = cutResult(result.text, room);
  const skipped = result.endsTurn ? conversation.pendingCalls.slice(1) : [];
  await conversation.record(() => [
    resultEntry(
      call,
      { ...result, text, seen: text === result.text ? result.seen : undefined },
      { ...about, appendix, guides: guides.map(({ path }) => path) },
    ),
    ...skipped.map((later) => resultEntry(later, failure(new Problem("conflict", say("call.skipped"))))),
    ...entries,
  ]);
  await giveWay(call.arguments.length);
}
