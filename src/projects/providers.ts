import { addressOf } from "../models/endpoint.ts";
import { ENVIRONMENT_KEYS } from "../models/environment.ts";
import { Problem } from "../protocol/problem.ts";
import type { EnvironmentKey, Provider, ProviderInput } from "../protocol/settings.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { say } from "./messages.ts";

type Row = Tables["providers"];
/** Each header's value is sealed, in base64. */
type Settings = Omit<ProviderInput, "apiKey" | "keyFromEnvironment">;

/** These describe the connection or the body, so another value would break the request or misroute it. */
const RESERVED_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|accept-encoding|(content|proxy)-.*)$/;

export function environmentKeys(env: NodeJS.ProcessEnv): EnvironmentKey[] {
  return ENVIRONMENT_KEYS.filter(({ variable }) => env[variable]?.trim());
}

export async function listProviders({ db }: Reader): Promise<Provider[]> {
  return (await db.selectFrom("providers").selectAll().orderBy("created_at").execute()).map(toProvider);
}

export async function getProvider(reader: Reader, id: string): Promise<Provider> {
  return toProvider(await rowOf(reader, id));
}

/** With its key and headers in the clear, so never for a reply. */
export async function getProviderWithKey(reader: Reader, id: string): Promise<ProviderInput> {
  const row = await rowOf(reader, id);
  const settings: Settings = JSON.parse(row.settings);
  const open = (sealed: Buffer): string => reader.vault.open(sealed).toString();
  return {
    ...settings,
    apiKey: row.api_key ? open(row.api_key) : undefined,
    headers: mapValues(settings.headers, (sealed) => open(Buffer.from(sealed, "base64"))),
  };
}

/** What a change starts from. Secrets were given for one address, so they do not follow the provider to another. */
export function keptAt(baseUrl: string | undefined, current: ProviderInput): ProviderInput {
  const isSame = addressOf({ ...current, baseUrl }) === addressOf(current);
  return isSame ? current : { ...current, apiKey: undefined, headers: undefined };
}

export async function createProvider(
  tx: Tx,
  input: ProviderInput,
  env: NodeJS.ProcessEnv,
): Promise<Provider> {
  const row = { ...newRow(), ...columnsOf(tx, input, env) };
  await tx.db.insertInto("providers").values(row).execute();
  return toProvider(row);
}

export async function updateProvider(
  tx: Tx,
  id: string,
  input: ProviderInput,
  env: NodeJS.ProcessEnv,
): Promise<Provider> {
  if ((await getProvider(tx, id)).kind !== input.kind) {
    throw new Problem("invalid", say("provider.kind_fixed"));
  }
  await tx.db
    .updateTable("providers")
    .set(columnsOf(tx, input, env))
    .where("id", "=", id)
    .execute();
  return getProvider(tx, id);
}

async function rowOf({ db }: Reader, id: string): Promise<Row> {
  return db
    .selectFrom("providers")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound("provider", id));
}

function toProvider(row: Row): Provider {
  const { headers, ...settings }: Settings = JSON.parse(row.settings);
  const headerNames = headers && Object.keys(headers);
  return { id: row.id, createdAt: row.created_at, ...settings, hasKey: row.api_key !== null, headerNames };
}

function columnsOf(tx: Tx, input: ProviderInput, env: NodeJS.ProcessEnv): Pick<Row, "settings" | "api_key"> {
  const { apiKey, keyFromEnvironment, ...settings } = input;
  if (settings.kind === "openai-compatible" && !settings.baseUrl) {
    throw new Problem("invalid", say("provider.needs_base_url"));
  }
  checkHeaderNames(Object.keys(settings.headers ?? {}).map((name) => name.toLowerCase()));
  const key = keyFromEnvironment ? keyIn(env, input) : apiKey;
  if (keyFromEnvironment && !key) {
    throw new Problem("invalid", say("provider.no_environment_key", { kind: settings.kind }));
  }
  const headers = mapValues(settings.headers, (value) => tx.vault.seal(value).toString("base64"));
  return { settings: JSON.stringify({ ...settings, headers }), api_key: key ? tx.vault.seal(key) : null };
}

function checkHeaderNames(names: string[]): void {
  for (const [index, name] of names.entries()) {
    if (RESERVED_HEADER.test(name)) throw new Problem("invalid", say("provider.header_reserved", { name }));
    if (names.indexOf(name) < index) throw new Problem("invalid", say("provider.header_twice", { name }));
  }
}

/** Undefined when there are none. */
function mapValues(headers: Settings["headers"], change: (value: string) => string): Settings["headers"] {
  const entries = Object.entries(headers ?? {}).map(([name, value]) => [name, change(value)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function keyIn(env: NodeJS.ProcessEnv, { kind }: ProviderInput): string | undefined {
  const variable = environmentKeys(env).find((key) => key.kind === kind)?.variable;
  return variable && env[variable]?.trim();
}
