import { posix } from "node:path";
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import { REPOSITORY } from "../../checkout/bubblewrap.ts";
import { clip } from "../../protocol/clip.ts";
import { at } from "../../protocol/json.ts";
import { LIMITS } from "../../protocol/limits.ts";

const MOST_OUTPUT = 256_000;
const COMMAND_CHARS = 32_000;
const PATH_CHARS = 1_000;
const IN_REPOSITORY = new RegExp(`^${REPOSITORY}(/|$)`);

/** What an agent has said of one of its calls, cut to size. */
export interface CallFacts {
  kind?: string;
  status?: string;
  title?: string;
  command?: string;
  /** It went to an MCP server, which some agents call a command too. */
  isRemote?: boolean;
  input?: string;
  output?: string;
  exitCode?: number;
  /** From the repository's root, or else absolute. */
  path?: string;
  /** What a search looks for. */
  pattern?: string;
}

/** The protocol leaves a command's text, output and exit code to each agent. These are the fields in common use. */
export function withUpdate(known: CallFacts, update: ToolCallUpdate): CallFacts {
  const { kind, status, title, rawInput, rawOutput, content, locations, _meta: meta } = update;
  const command = textAt(rawInput, "command");
  const shown = content?.flatMap((part) =>
    part.type === "content" && part.content.type === "text" ? part.content.text : [],
  );
  const whole = textAt(rawOutput) ?? textAt(rawOutput, "output") ?? shown?.join("\n");
  const output = whole || (known.output ?? "") + (textAt(meta, "terminal_output_delta", "data") ?? "");
  const exitCode = at(meta, "terminal_exit", "exit_code") ?? at(rawOutput, "metadata", "exit");
  const place = locations?.[0] && posix.resolve(REPOSITORY, locations[0].path).replace(IN_REPOSITORY, "");
  const pattern = textAt(rawInput, "pattern") ?? textAt(rawInput, "query");
  return {
    kind: kind ?? known.kind,
    status: status ?? known.status,
    title: title ? clip(title, COMMAND_CHARS) : known.title,
    command: command ? clip(command, COMMAND_CHARS) : known.command,
    isRemote: known.isRemote || at(rawInput, "server") !== undefined,
    input: rawInput ? clip(JSON.stringify(rawInput), LIMITS.toolResultChars) : known.input,
    output: output.slice(-MOST_OUTPUT).toWellFormed(),
    exitCode: Number.isSafeInteger(exitCode) ? Number(exitCode) : known.exitCode,
    path: place ? clip(place, PATH_CHARS) : known.path,
    pattern: pattern ? clip(pattern, PATH_CHARS) : known.pattern,
  };
}

function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = at(value, ...keys);
  return typeof found === "string" ? found : undefined;
}
