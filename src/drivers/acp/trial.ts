import { randomUUID } from "node:crypto";
import { programOf } from "../../agents/program.ts";
import type { Sandbox } from "../../checks/sandbox.ts";
import type { ModelConfig } from "../../models/model.ts";
import { modelRelay } from "../../models/relay/relay.ts";
import type { Message } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import type { DriverContext } from "../driver.ts";
import { TRIAL_TURN } from "../prompts/outside.ts";
import { wire } from "./gateway.ts";
import { joinLine } from "./line.ts";
import { say } from "./messages.ts";
import { openSession, whyFailed } from "./session.ts";

const SECONDS = 120;
const MOST_REQUESTS = 4;

/** Plays one turn in an empty, read-only folder, and gives what the agent said. Throws a Problem if it cannot. */
export async function tryAgent(
  context: Pick<DriverContext, "store" | "agents"> & { sandbox: Sandbox },
  agentId: string,
  model: ModelConfig,
): Promise<string> {
  const over = new AbortController();
  const { signal } = over;
  const wired = wire(await programOf(context, agentId, signal), model);
  const runId = randomUUID();
  let [said, requests] = ["", 0];
  let failure: Message | undefined;
  const relay = modelRelay(
    async () => model,
    wired.token,
    {
      before: async () => ++requests <= MOST_REQUESTS,
      async after({ whole }) {
        if (whole) failure = undefined;
      },
      failed({ message, by }) {
        failure = message;
        if (by === "provider") over.abort(new Problem("unreachable", message));
      },
    },
    signal,
  );
  wired.serve({
    model: relay,
    tools: [],
    call: async () => ({ text: "" }),
    checkpoint: async () => {},
  });

  const job = { ...wired.resident, runId, rewinds: 0, isTrial: true, signal, content: async () => undefined };
  const deadline = setTimeout(
    () => over.abort(new Problem("unreachable", say("acp.no_answer", { seconds: SECONDS }))),
    SECONDS * 1_000,
  );
  const { isQueued, leave } = joinLine(context.agents);
  try {
    if (isQueued) throw new Problem("conflict", say("acp.no_place", { limit: context.agents.limit }));
    return await context.sandbox.house(context.store, job, async (residence) => {
      const session = await openSession(residence, {
        ...wired,
        signal,
        onUpdate(update) {
          if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text")
            said = (said + update.content.text).slice(0, 1_000);
        },
      });
      const why = whyFailed(await session.prompt(TRIAL_TURN), failure);
      if (why) throw new Problem("unreachable", why);
      if (requests === 0) throw new Problem("unreachable", say("acp.asked_no_model", { said: said.trim() }));
      return said.trim();
    });
  } finally {
    clearTimeout(deadline);
    over.abort();
    leave();
    await context.sandbox.sweep(runId);
  }
}
