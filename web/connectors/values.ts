import type { Connector, ConnectorInput } from "../../src/protocol/api/connectors.ts";
import type { ForgeKind } from "../../src/protocol/forges.ts";
import { numberOrNull, type Patch, secretPatch, textOrNull } from "../settings/patch.ts";

const GITHUB_SERVER = /^https?:\/\/api\.githubcopilot\.com(:\d+)?([/?#]|$)/i;

export interface Variable {
  key: number;
  name: string;
  value: string;
  /** The server holds its value and never gives it back, so an empty one keeps it. */
  isStored: boolean;
  isRemoved?: boolean;
}

/** A program as a form holds it, with one argument on each line. */
interface ProgramValues {
  command: string;
  args: string;
  env: Variable[];
}

export interface ConnectorValues extends ProgramValues {
  name: string;
  transport: "http" | "stdio";
  url: string;
  token: string | null;
  trusted: boolean;
  allProjects: boolean;
  projectIds: string[];
  forge: ForgeKind | "";
  gitUrl: string;
  apiUrl: string;
  connectTimeoutSeconds: string;
  callTimeoutSeconds: string;
}

/** The server knows GitHub's hosted connector by its address. */
export function isGitHubServer(url: string | undefined): boolean {
  return GITHUB_SERVER.test(url?.trim() ?? "");
}

export function programValuesOf({
  command = "",
  args = [],
  envNames = [],
}: Partial<Pick<Connector, "command" | "args" | "envNames">> = {}): ProgramValues {
  const env = envNames.map((name, key) => ({ key, name, value: "", isStored: true }));
  return { command, args: args.join("\n"), env };
}

export function valuesOf(connector: Partial<Connector> = {}): ConnectorValues {
  const { name = "", url = "", command, trusted = false } = connector;
  // A forge that the address only implied must not stick to another address, whose token it would be sent.
  const isImplied = isGitHubServer(url) && connector.forge?.gitUrl === "https://github.com";
  const forge = isImplied ? undefined : connector.forge;
  return {
    name,
    transport: command ? "stdio" : "http",
    url,
    ...programValuesOf(connector),
    token: "",
    trusted,
    allProjects: connector.allProjects ?? false,
    projectIds: connector.projectIds ?? [],
    forge: forge?.kind ?? "",
    gitUrl: forge?.gitUrl ?? "",
    apiUrl: forge?.apiUrl ?? "",
    connectTimeoutSeconds: String(connector.connectTimeoutSeconds ?? 30),
    callTimeoutSeconds: String(connector.callTimeoutSeconds ?? 60),
  };
}

/** A program is never given the token, so it has one only for its forge. */
export function takesToken({ transport, forge }: ConnectorValues): boolean {
  return transport === "http" || forge !== "";
}

export function patchOf(values: ConnectorValues, savedArgs: string[] = []): Patch<ConnectorInput> {
  const { name, trusted, allProjects, projectIds, forge } = values;
  const transport =
    values.transport === "http"
      ? { url: values.url.trim(), command: null, args: null, env: null }
      : { url: null, command: values.command, args: argsOf(values.args, savedArgs), env: envOf(values.env) };
  return {
    name,
    ...transport,
    token: takesToken(values) ? secretPatch(values.token) : null,
    trusted,
    allProjects,
    projectIds: allProjects ? null : projectIds,
    forge: forge === "" ? null : { kind: forge, gitUrl: values.gitUrl, apiUrl: textOrNull(values.apiUrl) },
    connectTimeoutSeconds: numberOrNull(values.connectTimeoutSeconds),
    callTimeoutSeconds: numberOrNull(values.callTimeoutSeconds),
  };
}

/** Lines cannot spell an empty argument or one with a line break, so untouched ones go back as they came. */
export function argsOf(text: string, saved: string[]): string[] {
  return text === saved.join("\n") ? saved : text.split("\n").filter((line) => line.trim() !== "");
}

export function envOf(variables: Variable[]): Record<string, string | null> {
  const edited = variables.filter(({ value, isStored, isRemoved }) =>
    isRemoved ? isStored : value !== "" || !isStored,
  );
  return Object.fromEntries(edited.map(({ name, value, isRemoved }) => [name, isRemoved ? null : value]));
}
