import type { ToolSpec } from "../models/model.ts";
import { clip } from "../protocol/clip.ts";
import type { JsonObject } from "../protocol/json.ts";
import { Problem } from "../protocol/problem.ts";
import { type Access, accessTo } from "./access.ts";
import type { Connection } from "./connection.ts";
import { asObject } from "./json.ts";
import { offeredName } from "./names.ts";
import type { ConnectorResult } from "./result.ts";
import { adaptSchema } from "./schema.ts";
import { redactJson, redactorOf } from "./secrets.ts";
import type { ConnectorConfig } from "./store.ts";

const NAME_CHARS = 200;
const DESCRIPTION_CHARS = 2_000;
const NOTE_CHARS = 500;
/** OpenAI takes 128 tools in a request, and the agent has its own. */
const MOST_TOOLS = 100;

export interface ConnectorTool extends ToolSpec, Access {
  /** Sends the call once. Rejects only with the signal's reason. */
  call(args: Record<string, unknown>, signal: AbortSignal): Promise<ConnectorResult>;
}

/** What became of one tool that a server listed. It has either `tool` or `dropped`. */
export interface Verdict {
  /** As the server names it. */
  name: string;
  description: string;
  access: Access;
  tool?: ConnectorTool;
  adapted?: string;
  dropped?: string;
}

/** Each tool is judged on its own, so that a bad one costs only itself. */
export function judgeTools(config: ConnectorConfig, connection: Connection): Verdict[] {
  const redactor = redactorOf(config);
  const textIn = (value: unknown): string => (typeof value === "string" ? redactor(value) : "");
  const taken = new Set<string>();

  function judge(listed: JsonObject): Verdict {
    const name = clip(textIn(listed.name), NAME_CHARS);
    const description = clip(textIn(listed.description) || textIn(listed.title) || name, DESCRIPTION_CHARS);
    const access = accessTo(config, String(listed.name), asObject(listed.annotations).readOnlyHint === true);
    const facts = { name: name || "(unnamed)", description, access };
    try {
      const offered = offeredName(config.toolPrefix, name);
      if (!name) throw new Problem("invalid", "it has no name");
      if (taken.has(offered)) throw new Problem("invalid", "an earlier tool has the same name");
      const { inputSchema, changes, restore } = adaptSchema(redactJson(listed.inputSchema, redactor));
      taken.add(offered);
      const call: ConnectorTool["call"] = (args, signal) =>
        connection.call({ tool: listed, args: restore(args), readOnly: access.readOnly }, signal);
      const adapted =
        changes.length > 0
          ? clip(`Adapted so that every model accepts it: ${changes.join("; ")}.`, NOTE_CHARS)
          : undefined;
      return { ...facts, tool: { name: offered, description, inputSchema, ...access, call }, adapted };
    } catch (error) {
      const why = error instanceof Problem ? error.message : "its input schema cannot be read";
      return { ...facts, dropped: `Dropped, because ${why}.` };
    }
  }

  return connection.listed.map(judge);
}

/** The tools that do not fit. Connectors take turns, and tools that would be refused go last. */
export function surplusAmong(connectors: readonly (readonly Verdict[])[]): Set<Verdict> {
  const usable = connectors.map((verdicts) => verdicts.filter(({ tool }) => tool));
  const inTurns = (isRefused: boolean): Verdict[] =>
    usable
      .flatMap((verdicts) => [
        ...verdicts.filter(({ access }) => access.writesRepository(true) === isRefused).entries(),
      ])
      .sort(([a], [b]) => a - b)
      .map(([, verdict]) => verdict);
  return new Set([...inTurns(false), ...inTurns(true)].slice(MOST_TOOLS));
}

export function surplusReason(others: number): string {
  const which = others > 0 ? `Dropped with ${others} more` : "Dropped";
  return `${which}, because a run is offered ${MOST_TOOLS} connector tools at most. Have the server list fewer.`;
}
