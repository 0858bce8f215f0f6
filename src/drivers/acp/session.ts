import { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk";
import { REPOSITORY } from "../../checkout/bubblewrap.ts";
import type { Residence } from "../../checkout/resident.ts";
import { untilAborted } from "../../net/deadline.ts";
import { redact, redactJson } from "../../net/redact.ts";
import { clip } from "../../protocol/clip.ts";
import type { Message } from "../../protocol/message.ts";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { say as sayOfAgents } from "../messages.ts";
import { toolServer, type Wired } from "./gateway.ts";
import { say } from "./messages.ts";

const QUOTED_CHARS = 1_000;
/** How long a program gets to save its conversation, once its input has ended. */
const FAREWELL_MS = 1_000;

/** Otherwise an agent passes its own warnings off as its words. */
const CAPABILITIES: acp.ClientCapabilities = { session: { notices: {} } };

/** An agent's side of the Agent Client Protocol. Whatever goes wrong there rejects with a Problem. */
export interface Session {
  id: string;
  /** Otherwise it knows nothing of the earlier one. */
  isResumed: boolean;
  prompt(text: string): Promise<acp.StopReason>;
  cancel(): void;
  close(): Promise<void>;
}

interface SessionOptions extends Pick<Wired, "launch" | "token" | "secrets"> {
  /** The session to resume, if the agent can. */
  earlierId?: string;
  onUpdate(update: acp.SessionUpdate): void;
  signal: AbortSignal;
}

export async function openSession(
  residence: Residence,
  { launch: { mode, meta }, token, secrets, earlierId, onUpdate, signal }: SessionOptions,
): Promise<Session> {
  const broken = new AbortController();
  const exited = residence.ended.then((ending) => {
    const output = redact(ending?.output ?? "", secrets)
      .trim()
      .slice(-QUOTED_CHARS);
    broken.abort(new Problem("unreachable", say("acp.exited", { output })));
  });
  const { agent } = acp
    .client({ name: "ridealong" })
    // The sandbox and the checkpoints decide what it may do, so its own prompts have nothing to add.
    .onRequest("session/request_permission", ({ params: { options } }) => {
      const allow = options.find(({ kind }) => kind === "allow_once" || kind === "allow_always");
      return {
        outcome: allow ? { outcome: "selected", optionId: allow.optionId } : { outcome: "cancelled" },
      };
    })
    .onNotification("session/update", ({ params: { update } }) =>
      onUpdate(secrets.length === 0 ? update : redactJson(update, (text) => redact(text, secrets))),
    )
    .connect(strictStream(residence, () => broken.abort(nonsense())));

  const ask = <Reply>(request: () => Promise<Reply>): Promise<Reply> =>
    untilAborted(AbortSignal.any([signal, broken.signal]), () =>
      request().catch(async (error: unknown) => {
        if (error instanceof acp.RequestError)
          throw new Problem("unreachable", say("acp.error", { reason: reasonOf(error, secrets) }));
        // The connection is lost a moment before the program's exit says why.
        await Promise.race([exited, sleep(FAREWELL_MS)]);
        throw nonsense();
      }),
    );
  /** For what an agent may not be able to do. */
  const mayAsk = (request: () => Promise<unknown>): Promise<boolean> =>
    ask(() =>
      request().then(
        () => true,
        () => false,
      ),
    );

  const ours = acp.PROTOCOL_VERSION;
  const hello = await ask<acp.InitializeResponse>(() =>
    agent.request("initialize", { protocolVersion: ours, clientCapabilities: CAPABILITIES }),
  );
  const { protocolVersion: theirs, agentCapabilities: can } = hello ?? {};
  if (typeof theirs !== "number") throw nonsense();
  if (theirs !== ours) throw new Problem("unreachable", say("acp.other_version", { theirs, ours }));

  const setting = {
    cwd: REPOSITORY,
    mcpServers: [toolServer(token, can?.mcpCapabilities?.http)],
    _meta: meta,
  };
  const resume = can?.sessionCapabilities?.resume ? "session/resume" : can?.loadSession && "session/load";
  const isResumed =
    !!(earlierId && resume) &&
    (await mayAsk(() => agent.request(resume, { ...setting, sessionId: earlierId })));
  const sessionId = isResumed
    ? earlierId
    : (await ask<acp.NewSessionResponse>(() => agent.request("session/new", setting)))?.sessionId;
  if (typeof sessionId !== "string") throw nonsense();
  // One that has no title pays a model for it.
  if (!isResumed && can?.sessionCapabilities?.title)
    await mayAsk(() => agent.request("session/set_title", { sessionId, title: "Ridealong" }));
  if (mode) await mayAsk(() => agent.request("session/set_mode", { sessionId, modeId: mode }));

  return {
    id: sessionId,
    isResumed,
    async prompt(text) {
      const reply = await ask(() =>
        agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] }),
      );
      if (typeof reply?.stopReason !== "string") throw nonsense();
      return reply.stopReason;
    },
    cancel: () => void agent.notify("session/cancel", { sessionId }).catch(() => {}),
    async close() {
      residence.input.end();
      await Promise.race([exited, sleep(FAREWELL_MS, undefined, { ref: false })]);
    },
  };
}

/** Some agents end their turn as if all were well when their last request failed. */
export function whyFailed(reason: acp.StopReason, lastRequest: Message | undefined): Message | undefined {
  if (lastRequest) return lastRequest;
  if (reason === "end_turn") return undefined;
  if (reason === "refusal") return sayOfAgents("agent.refused");
  return reason === "cancelled" ? say("acp.gave_up") : say("acp.own_limit", { reason });
}

/** The library answers a line that it cannot read with an error that has no id, and reads on. That is too patient. */
function strictStream({ input, output }: Residence, onNonsense: () => void): acp.Stream {
  const sent = new TransformStream<Uint8Array, Uint8Array>({
    transform(line, next) {
      if (JSON.parse(Buffer.from(line).toString()).id === null) onNonsense();
      else next.enqueue(line);
    },
  });
  const received = new TransformStream<acp.AnyMessage, acp.AnyMessage>({
    transform: (message, next) =>
      "method" in message || "id" in message ? next.enqueue(message) : onNonsense(),
  });
  sent.readable.pipeTo(Writable.toWeb(input)).catch(() => {});
  const { readable, writable } = acp.ndJsonStream(
    sent.writable,
    Readable.toWeb(output) as ReadableStream<Uint8Array>,
  );
  return { readable: readable.pipeThrough(received), writable };
}

function reasonOf(error: acp.RequestError, secrets: readonly string[]): string {
  const detail = error.data === undefined ? "" : ` ${JSON.stringify(error.data)}`;
  return clip(redact(messageOf(error) + detail, secrets), QUOTED_CHARS);
}

function nonsense(): Problem {
  return new Problem("unreachable", say("acp.nonsense"));
}
