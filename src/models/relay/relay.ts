import type { JsonObject } from "../../protocol/json.ts";
import type { Message } from "../../protocol/message.ts";
import type { Prices, Usage } from "../../protocol/models.ts";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { sha256 } from "../../store/hash.ts";
import { attempt } from "../attempt.ts";
import { endpointOf, isHosted, keyHeaders } from "../endpoint.ts";
import { say } from "../messages.ts";
import { ContextOverflow, type Endpoint, type ModelConfig } from "../model.ts";
import { isOllamaAtWork } from "../ollama.ts";
import { costOf } from "../prices.ts";
import { TransientFailure } from "../retry.ts";
import { NO_USAGE, withEstimates } from "../usage.ts";
import { type Admitted, admit } from "./admit.ts";
import { type Answer, answerBy, type Failure } from "./answer.ts";
import type { Heard } from "./format.ts";
import { hearStream, hearWhole } from "./hear.ts";

const MOST_AT_ONCE = 16;
/** Pictures and sealed reasoning take far fewer tokens than their length suggests. */
const ENCODED = {
  fields: /^(data|url|image_url|file_data|signature|encrypted_content)$/,
  countedChars: 6_000,
};

export interface RelayedReply {
  usage: Usage;
  costUsd: number | null;
  estimated?: boolean;
  text: string;
  /** The names of the tools that it calls. */
  tools: string[];
  whole: boolean;
  stop?: Heard["stop"];
}

export interface RelayFailure {
  message: Message;
  by: "provider" | "relay";
}

export interface RelayHooks {
  /** A request passed the allow-list. True sends it on, and false drops it unsent. May take long. */
  before(request: { signal: AbortSignal }): Promise<boolean>;
  /**
   * Once for each true from `before`, and awaited before the reply's calls or its end reach the agent. One that was
   * cut off is estimated, and one that the provider refused has used nothing.
   */
  after(reply: RelayedReply): Promise<void>;
  /** Follows `after`, if there is one. */
  failed(failure: RelayFailure): void;
}

type PricedModel = ModelConfig & { prices?: Prices };

/** Serves an outside agent's requests to one model under `/v1`, until `ended` aborts. The agent never holds the key. */
export function modelRelay(
  config: () => Promise<PricedModel>,
  token: string,
  hooks: RelayHooks,
  ended: AbortSignal,
): (request: Request) => Promise<Response> {
  let atOnce = 0;
  let lastContext = 0;

  async function serve(request: Request, answer: Answer): Promise<void> {
    const signal = AbortSignal.any([ended, request.signal, answer.hungUp]);
    let sent: Admitted | undefined;
    atOnce++;
    try {
      signal.throwIfAborted();
      if (!carries(request, token)) throw new Problem("unauthenticated", say("model.relay.wrong_token"));
      if (atOnce > MOST_AT_ONCE)
        throw new TransientFailure(say("model.relay.too_many", { limit: MOST_AT_ONCE }));
      const model = await config();
      const admitted = await admit(request, model);
      if (!admitted.isFree && !(await hooks.before({ signal }))) return answer.fail(notSent());
      sent = admitted;
      answer.end(await exchange(model, admitted, answer, signal));
    } catch (error) {
      if (signal.aborted) return answer.fail(notSent());
      const failure = isWorded(error)
        ? error
        : new Problem("invalid", say("model.not_asked", { cause: messageOf(error) }));
      // An agent that cannot have its tokens counted estimates them.
      if (!sent?.isFree) hooks.failed({ message: failure.said, by: sent ? "provider" : "relay" });
      answer.fail(failure);
    } finally {
      atOnce--;
    }
  }

  /** Returns what the agent has not been given yet. */
  async function exchange(
    model: PricedModel,
    admitted: Admitted,
    answer: Answer,
    signal: AbortSignal,
  ): Promise<string> {
    const { path, format, body, isFree } = admitted;
    const heard: Heard = { usage: NO_USAGE, text: "", tools: [], chars: 0, isDecisive: false, whole: false };
    let [isSent, isAccepted] = [false, false];
    try {
      signal.throwIfAborted();
      const endpoint = endpointOf(model);
      const isAtWork = isHosted(endpoint) ? undefined : () => isOllamaAtWork(endpoint);
      isSent = true;
      return await attempt(endpoint, { signal, stallSeconds: model.stallSeconds, isAtWork }, async (send) => {
        const reply = await send(endpoint.baseUrl + path, requestOf(endpoint, admitted));
        isAccepted = true;
        const listener = { endpoint, format, heard };
        return body.stream ? hearStream(reply, listener, answer.stream(format)) : hearWhole(reply, listener);
      });
    } catch (error) {
      heard.whole = false;
      // A provider goes on with a request that we hang up on, or stop waiting for.
      isAccepted ||=
        (isSent && signal.aborted) || (error instanceof TransientFailure && error.details.stalled === true);
      throw error;
    } finally {
      if (!isFree) await hooks.after(counted(model, isAccepted ? body : undefined, heard));
    }
  }

  function counted({ prices }: PricedModel, accepted: JsonObject | undefined, heard: Heard): RelayedReply {
    const { text, tools, whole, stop, chars: outputChars } = heard;
    const sizes = { inputChars: () => charsOf(accepted), cachedTokens: lastContext, outputChars };
    const { usage, estimated } = accepted ? withEstimates(heard.usage, sizes) : { usage: NO_USAGE };
    if (whole && !estimated) lastContext = usage.input + usage.cacheRead + usage.cacheWrite;
    const costUsd = prices ? costOf(usage, prices) : null;
    return {
      usage,
      costUsd,
      estimated: estimated || (accepted && !whole) || undefined,
      text,
      tools,
      whole,
      stop,
    };
  }

  return (request) => new Promise((resolve, reject) => serve(request, answerBy(resolve)).catch(reject));
}

/** Compares hashes, so that the time taken says nothing of the token. */
function carries({ headers }: Request, token: string): boolean {
  const given = [headers.get("x-api-key"), headers.get("authorization")?.replace(/^Bearer /i, "")];
  return given.some((each) => each && sha256(each) === sha256(token));
}

function requestOf(endpoint: Endpoint, { headers, body }: Admitted): RequestInit {
  const accept = body.stream ? "text/event-stream" : "application/json";
  return {
    headers: { ...headers, ...keyHeaders(endpoint), accept, "content-type": "application/json" },
    body: JSON.stringify(body),
  };
}

function charsOf(body: JsonObject | undefined): number {
  const shortened = (field: string, value: unknown): unknown =>
    typeof value === "string" && ENCODED.fields.test(field) ? value.slice(0, ENCODED.countedChars) : value;
  return JSON.stringify(body, shortened).length;
}

function notSent(): Problem {
  return new Problem("invalid", say("model.relay.stopped"));
}

function isWorded(error: unknown): error is Failure {
  return error instanceof Problem || error instanceof ContextOverflow;
}
