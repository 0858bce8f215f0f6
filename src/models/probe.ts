import { z } from "zod";
import { Problem } from "../protocol/problem.ts";
import { type Endpoint, endpointOf, send } from "./endpoint.ts";
import { ContextOverflow, type Model, type ModelConfig, type ModelRequest, type Retry } from "./model.ts";
import { Setback } from "./retry.ts";

const PROBE_TOOL = "confirm_ready";
const PROBE: ModelRequest = {
  system: "You are checking that tool calls work.",
  tools: [
    {
      name: PROBE_TOOL,
      description: "Confirms that you can call tools.",
      inputSchema: { type: "object", properties: { ready: { type: "boolean" } }, required: ["ready"] },
    },
  ],
  messages: [{ role: "user", text: `Call ${PROBE_TOOL} with ready set to true.` }],
  cacheKey: "probe",
};

/** Asks for one real tool call. Someone is waiting, so the first failure is the answer. */
export async function probeModel(model: Model, signal: AbortSignal): Promise<void> {
  const onRetry = ({ reason }: Retry): Promise<void> => Promise.reject(new Problem("unreachable", reason));
  const reply = await model.reply(PROBE, { signal, onRetry }).catch((error: unknown) => {
    if (!(error instanceof ContextOverflow)) throw error;
    throw new Problem(
      "invalid",
      `${error.message} Lower the output size, or give the model a larger context.`,
    );
  });
  if (reply.stop === "cut") {
    throw new Problem(
      "invalid",
      "The model ran out of output before it called a tool. Raise the output size.",
    );
  }
  if (reply.stop !== "complete" || !reply.parts.some((part) => part.type === "call")) {
    throw new Problem(
      "invalid",
      "The model answered but did not call a tool. Choose a model that can, and turn on tool calling if you run the server.",
    );
  }
}

const LIST_DEADLINE_MS = 15_000;

const ModelList = z.union([
  z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
  z
    .object({
      models: z.array(
        z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) }),
      ),
    })
    .transform(({ models }) =>
      models
        .filter((model) => model.supportedGenerationMethods.includes("generateContent"))
        .map((model) => model.name.replace(/^models\//, "")),
    ),
  // Ollama, before any model is pulled.
  z.object({ data: z.null() }).transform((): string[] => []),
]);

/** The ids that the provider offers, sorted. */
export async function listModels(
  config: Pick<ModelConfig, "kind" | "baseUrl" | "apiKey">,
  signal: AbortSignal,
): Promise<string[]> {
  const endpoint = endpointOf(config);
  const { query, headers } = listRequest(endpoint);
  const deadline = AbortSignal.timeout(LIST_DEADLINE_MS);
  try {
    const response = await send(endpoint, `${endpoint.baseUrl}/models${query}`, {
      headers,
      signal: AbortSignal.any([signal, deadline]),
    });
    return [...new Set(ModelList.parse(await response.json()))].sort();
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Problem) throw error;
    if (error instanceof Setback) throw new Problem("unreachable", error.message);
    const when = deadline.aborted ? " in time" : "";
    throw new Problem(
      "unreachable",
      `${endpoint.baseUrl} gave no list of models${when}. Check the base URL, or type the model's id.`,
    );
  }
}

function listRequest({ kind, apiKey }: Endpoint): { query: string; headers: Record<string, string> } {
  if (kind === "anthropic") {
    return { query: "?limit=1000", headers: { "x-api-key": apiKey, "anthropic-version": "2023-06-01" } };
  }
  if (kind === "google") return { query: "?pageSize=1000", headers: { "x-goog-api-key": apiKey } };
  return { query: "", headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {} };
}
