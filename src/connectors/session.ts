import { isDeepStrictEqual } from "node:util";
import type { ConnectorReport } from "../protocol/api/connectors.ts";
import { type Coded, coded, type Message } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { isOwnProblem } from "../store/failures.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";
import { distinctPrefix } from "./names.ts";
import { type ConnectorUser, configFor } from "./scope.ts";
import { type ConnectorConfig, findConfig } from "./store.ts";
import { type ConnectorTool, type JudgedTool, judgeTools, surplusAmong, surplusReason } from "./tools.ts";

/** With `tool`, that tool was adapted or dropped. Without, the whole connector is missing. */
export interface ConnectorFailure extends Coded {
  connector: string;
  tool?: string;
  reason: string;
}

export interface OfferedTool extends ConnectorTool {
  /** The tool under the connector's settings of this moment. Rejects with a `Problem` if the run may no longer use it. */
  current(): Promise<ConnectorTool>;
}

export interface ConnectorSession {
  tools: OfferedTool[];
  failures: ConnectorFailure[];
  close(): Promise<void>;
}

interface Opened {
  connector: string;
  judged: JudgedTool[];
  failure?: Message;
  close?(): Promise<void>;
}

/** Connects to all at once. A connector's fault is a failure in the session, never a rejection. */
export async function openConnectors(
  reader: Reader,
  run: ConnectorUser & { connectorIds: readonly string[] },
  signal: AbortSignal,
): Promise<ConnectorSession> {
  const ids = [...new Set(run.connectorIds)];
  const found = await Promise.all(ids.map((id) => findConfig(reader, id)));
  const prefixes = found.map((config) => config?.toolPrefix);
  const links: Promise<Opened>[] = [];

  /** Connects anew whenever the settings that a connection goes by have changed, such as its token. */
  function follow(id: string, index: number): () => Promise<Opened> {
    let last: { settings: object; link: Promise<Opened> } | undefined;
    return async () => {
      const config = await configFor(reader, id, run).catch((error: unknown) => {
        if (isOwnProblem(error)) return error;
        throw error;
      });
      if (config instanceof Problem)
        return { connector: found[index]?.name ?? id, judged: [], failure: config.said };
      const { name: _name, projectIds: _projectIds, allProjects: _allProjects, ...settings } = config;
      if (!last || !isDeepStrictEqual(settings, last.settings)) {
        const toolPrefix = distinctPrefix(config.toolPrefix, index + 1, prefixes);
        last = { settings, link: open({ ...config, toolPrefix }, signal) };
        links.push(last.link);
      }
      return last.link;
    };
  }
  async function close(): Promise<void> {
    await Promise.all(links.map(async (link) => (await link).close?.()));
  }

  const opened = await Promise.all(
    ids.map(follow).map(async (latest) => ({ ...(await latest()), latest })),
  ).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  if (signal.aborted) {
    await close();
    throw signal.reason;
  }

  const surplus = surplusAmong(opened.map(({ judged }) => judged));
  return {
    tools: opened.flatMap(({ judged, latest }) =>
      judged
        .flatMap((each) => (each.tool && !surplus.has(each) ? [each.tool] : []))
        .map((tool) => ({ ...tool, current: async () => toolIn(await latest(), tool.name) })),
    ),
    failures: opened.flatMap((each) => failuresOf(each, surplus)),
    close,
  };
}

function toolIn({ judged, failure }: Opened, name: string): ConnectorTool {
  const tool = judged.find(({ tool }) => tool?.name === name)?.tool;
  if (!tool) throw new Problem("unreachable", failure ?? say("connector.tool_gone", { tool: name }));
  return tool;
}

/** What a run with this connector alone would be offered. Calls no tool. */
export async function testConnector(config: ConnectorConfig, signal: AbortSignal): Promise<ConnectorReport> {
  const { judged, failure, close } = await open(config, signal);
  await close?.();
  const surplus = surplusAmong([judged]);
  return {
    ok: failure === undefined,
    detail: failure?.text,
    ...coded(failure ?? {}),
    tools: judged.map((each) => {
      const { name, description, access, adapted } = each;
      const dropped = surplus.has(each) ? surplusReason(0) : each.dropped;
      return {
        name,
        description,
        access: access.readOnly ? "read" : "write",
        refused: access.writesRepository(true),
        dropped: dropped?.text,
        droppedMessage: dropped,
        adapted: adapted?.text,
        adaptedMessage: adapted,
      };
    }),
  };
}

async function open(config: ConnectorConfig, signal: AbortSignal): Promise<Opened> {
  // The MCP client is slow to load, and most runs have no connector.
  const { connect } = await import("./connection.ts");
  try {
    const connection = await connect(config, signal);
    return { connector: config.name, judged: await judgeTools(config, connection), close: connection.close };
  } catch (error) {
    const failure =
      error instanceof Problem ? error.said : say("connector.connection_failed", { cause: messageOf(error) });
    return { connector: config.name, judged: [], failure };
  }
}

function failuresOf(
  { connector, judged, failure }: Opened,
  surplus: ReadonlySet<JudgedTool>,
): ConnectorFailure[] {
  const because = (why: Message, tool?: string): ConnectorFailure => ({
    connector,
    tool,
    reason: why.text,
    ...coded(why),
  });
  if (failure) return [because(failure)];
  const [first, ...others] = judged.filter((each) => surplus.has(each));
  const failures = judged.flatMap((each) => {
    const why = each.dropped ?? each.adapted;
    return why && !surplus.has(each) ? [because(why, each.name)] : [];
  });
  return first ? [...failures, because(surplusReason(others.length), first.name)] : failures;
}
