import { isDeepStrictEqual } from "node:util";
import { attempt, type Send } from "./attempt.ts";
import { createDropCheck } from "./dropped.ts";
import { endpointOf, isHosted } from "./endpoint.ts";
import { checkEvents } from "./events.ts";
import { Refused, sdkFailure } from "./failures.ts";
import type { Endpoint, Model, ModelConfig, ModelRequest, Reply, ReplyOptions } from "./model.ts";
import { isOllamaAtWork } from "./ollama.ts";
import { createPromptBuilder } from "./prompt.ts";
import type { Call, Prepare, PreparedCall } from "./providers/provider.ts";
import type { Quirk } from "./quirks.ts";
import { readReply } from "./reply.ts";
import { withRetries } from "./retry.ts";

/** Each SDK loads on first use, so that none slows the server's start. */
const PROVIDERS: Record<Endpoint["kind"], () => Promise<{ prepare: Prepare }>> = {
  anthropic: () => import("./providers/anthropic.ts"),
  openai: () => import("./providers/openai.ts"),
  google: () => import("./providers/google.ts"),
  "openai-compatible": () => import("./providers/compatible.ts"),
};

/**
 * Sends nothing yet. Throws a `Problem` if the base URL or the key cannot work.
 * `reread` is asked before each try, since keys are replaced under runs at work.
 */
export function connectModel(config: ModelConfig, reread = async (): Promise<ModelConfig> => config): Model {
  let endpoint = endpointOf(config);
  const buildPrompt = createPromptBuilder({ keepsIds: endpoint.kind === "openai-compatible" });
  const checkNothingDropped = createDropCheck();
  const quirks = new Set<Quirk>();
  let provider: Promise<{ prepare: Prepare }> | undefined;

  async function ask(request: ModelRequest, options: ReplyOptions, send: Send): Promise<Reply> {
    provider ??= PROVIDERS[endpoint.kind]();
    const { prepare } = await provider;
    try {
      const call = {
        prompt: buildPrompt(request),
        tools: toolsOf(request),
        cacheKey: request.cacheKey,
        quirks,
      };
      const checked: typeof fetch = (url, init) =>
        send(url, init, checkEvents(prepared.mend ?? ((data) => [data])));
      const connection = { baseURL: endpoint.baseUrl, apiKey: endpoint.apiKey, fetch: checked };
      const prepared: PreparedCall = prepare(config, connection, call);
      const reply = await readReply(endpoint, prepared, options);
      if (!isHosted(endpoint)) checkNothingDropped(call, reply.usage);
      return reply;
    } catch (error) {
      throw sdkFailure(endpoint, error);
    }
  }

  async function reply(request: ModelRequest, options: ReplyOptions): Promise<Reply> {
    try {
      return await withRetries(async (stalls) => {
        endpoint = endpointOf(await reread());
        // A server that holds a long call back until it is whole would stall at the same place each time.
        const patience = {
          signal: options.signal,
          stallSeconds: config.stallSeconds * 2 ** stalls,
          isAtWork: isHosted(endpoint) ? undefined : () => isOllamaAtWork(endpoint),
        };
        return attempt(endpoint, patience, (send) => ask(request, options, send));
      }, options);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const news = error.quirks.find((quirk) => !quirks.has(quirk));
      if (news) quirks.add(news);
      // The key may have been replaced, and the old one revoked, while the request was on its way.
      else if (isDeepStrictEqual(endpoint, endpointOf(await reread()))) throw error;
      return reply(request, options);
    }
  }

  return { reply };
}

function toolsOf({ tools }: ModelRequest): Call["tools"] {
  return tools.map(({ name, description, inputSchema }) => ({
    type: "function",
    name,
    description: description.toWellFormed(),
    inputSchema,
  }));
}
