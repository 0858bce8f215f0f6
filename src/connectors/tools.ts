import { setImmediate as letOthersIn } from "node:timers/promises";
import type { ToolSpec } from "../models/model.ts";
import { redactJson } from "../net/redact.ts";
import { clip } from "../protocol/clip.ts";
import { asObject, type JsonObject } from "../protocol/json.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { type Access, accessTo } from "./access.ts";
import type { Connection } from "./connection.ts";
import { say } from "./messages.ts";
import { offeredName } from "./names.ts";
import type { ConnectorResult } from "./result.ts";
import { adaptSchema, shortened } from "./schema.ts";
import { redactorOf } from "./secrets.ts";
import type { ConnectorConfig } from "./store.ts";

const NAME_CHARS = 200;
const DESCRIPTION_CHARS = 2_000;
const GIVEN_SCHEMA_CHARS = 500_000;
/** OpenAI takes 128 tools in a request, and the agent has its own. */
const MOST_TOOLS = 100;

export interface ConnectorTool extends ToolSpec, Access {
  /** Sends the call once. Rejects only with the signal's reason. */
  call(args: Record<string, unknown>, signal: AbortSignal): Promise<ConnectorResult>;
}

/** What became of one tool that a server listed. It has either `tool` or `dropped`. */
export interface JudgedTool {
  /** As the server names it. */
  name: string;
  description: string;
  access: Access;
  tool?: ConnectorTool;
  adapted?: Message;
  dropped?: Message;
}

/** Each tool is judged on its own, so that a bad one costs only itself. */
export async function judgeTools(config: ConnectorConfig, connection: Connection): Promise<JudgedTool[]> {
  const redactor = redactorOf(config);
  const textIn = (value: unknown): string => (typeof value === "string" ? redactor(value) : "");
  const taken = new Set<string>();

  function judge(listed: JsonObject): JudgedTool {
    const name = clip(textIn(listed.name), NAME_CHARS);
    const whole = textIn(listed.description) || textIn(listed.title) || name;
    const description = shortened(whole, DESCRIPTION_CHARS);
    const access = accessTo(
      config,
      typeof listed.name === "string" ? listed.name : "",
      asObject(listed.annotations).readOnlyHint === true,
    );
    const facts = { name: name || "(unnamed)", description, access };
    try {
      const offered = offeredName(config.toolPrefix, name);
      if (!name) throw new Problem("invalid", say("connector.dropped.no_name"));
      if (taken.has(offered)) throw new Problem("invalid", say("connector.dropped.same_name"));
      if (listed.isTooDeep || JSON.stringify(listed.inputSchema ?? {}).length > GIVEN_SCHEMA_CHARS)
        throw new Problem("invalid", say("connector.dropped.schema_too_large"));
      const { inputSchema, changes, restore } = adaptSchema(redactJson(listed.inputSchema, redactor));
      taken.add(offered);
      const call: ConnectorTool["call"] = (args, signal) =>
        connection.call({ tool: listed, args: restore(args), readOnly: access.readOnly }, signal);
      const adapted = changes.length > 0 ? say("connector.adapted", { changes }) : undefined;
      return { ...facts, tool: { name: offered, description, inputSchema, ...access, call }, adapted };
    } catch (error) {
      const dropped = error instanceof Problem ? error.said : say("connector.dropped.schema_unreadable");
      return { ...facts, dropped };
    }
  }

  const judged: JudgedTool[] = [];
  for (const listed of connection.listed) {
    judged.push(judge(listed));
    await letOthersIn();
  }
  return judged;
}

/** The tools that do not fit. Connectors take turns, and tools that would be refused go last. */
export function surplusAmong(connectors: readonly (readonly JudgedTool[])[]): Set<JudgedTool> {
  const usable = connectors.map((judged) => judged.filter(({ tool }) => tool));
  const inTurns = (isRefused: boolean): JudgedTool[] =>
    usable
      .flatMap((judged) => [
        ...judged.filter(({ access }) => access.writesRepository(true) === isRefused).entries(),
      ])
      .sort(([a], [b]) => a - b)
      .map(([, each]) => each);
  return new Set([...inTurns(false), ...inTurns(true)].slice(MOST_TOOLS));
}

export function surplusReason(others: number): Message {
  return others > 0
    ? say("connector.dropped.surplus_with_others", { others, limit: MOST_TOOLS })
    : say("connector.dropped.surplus", { limit: MOST_TOOLS });
}
