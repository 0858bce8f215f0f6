import { Problem } from "../protocol/problem.ts";
import { ContextOverflow, type Model, type ModelRequest, type Retry } from "./model.ts";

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
