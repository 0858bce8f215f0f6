import { assertSpeaks, getAgent, lockAgent } from "../agents/store.ts";
import type { ModelConfig } from "../models/model.ts";
import { describeModel } from "../models/prices.ts";
import { Problem } from "../protocol/problem.ts";
import { AgentChoice, type Profile, ProfileInput, type RunProfile } from "../protocol/settings.ts";
import { holdRow } from "../store/locks.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { say } from "./messages.ts";
import { getProvider, getProviderWithKey } from "./providers.ts";

const DEFAULT_COST_LIMIT_USD = 10;
const DEFAULT_CONTEXT_TOKENS = 200_000;

export function listProfiles(reader: Reader): Promise<Profile[]> {
  return select(reader);
}

export async function findProfile(reader: Reader, id: string): Promise<Profile | undefined> {
  return (await select(reader, id))[0];
}

export async function getProfile(reader: Reader, id: string): Promise<Profile> {
  const profile = await findProfile(reader, id);
  if (!profile) throw notFound("profile", id);
  return profile;
}

export async function createProfile(tx: Tx, input: ProfileInput): Promise<Profile> {
  const row = { ...newRow(), ...(await columnsOf(tx, input)) };
  await tx.db.insertInto("profiles").values(row).execute();
  return getProfile(tx, row.id);
}

export async function updateProfile(tx: Tx, id: string, input: ProfileInput): Promise<Profile> {
  await tx.db
    .updateTable("profiles")
    .set(await columnsOf(tx, input))
    .where("id", "=", id)
    .execute();
  return getProfile(tx, id);
}

/** Fills in what the profile leaves to the model: prices, the cost limit and the size of the context. */
export async function profileForRun(tx: Tx, id: string): Promise<RunProfile> {
  // While the profile is held, its provider and its agent cannot be deleted either.
  await holdRow(tx, "profiles", id);
  const { createdAt: _createdAt, ...profile } = await getProfile(tx, id);
  const known = await describeModel((await getProvider(tx, profile.providerId)).kind, profile.model);
  const prices = profile.prices ?? known.prices;
  return {
    ...profile,
    agent: profile.agentId === undefined ? undefined : AgentChoice.parse(await getAgent(tx, profile.agentId)),
    prices,
    maxCostUsd: profile.maxCostUsd ?? (prices && DEFAULT_COST_LIMIT_USD),
    contextTokens: profile.contextTokens ?? Math.min(known.contextTokens ?? Infinity, DEFAULT_CONTEXT_TOKENS),
  };
}

/** All that it takes to call the profile's model, with secrets in the clear, so never for a reply. */
export async function modelConfigFor(reader: Reader, profile: RunProfile): Promise<ModelConfig> {
  const { providerId, model, reasoningEffort, maxOutputTokens, stallSeconds } = profile;
  const { kind, baseUrl, apiKey, headers } = await getProviderWithKey(reader, providerId);
  return { kind, baseUrl, apiKey, headers, model, reasoningEffort, maxOutputTokens, stallSeconds };
}

async function select({ db }: Reader, id?: string): Promise<Profile[]> {
  const all = db
    .selectFrom("profiles")
    .innerJoin("providers", "providers.id", "profiles.provider_id")
    .select(["profiles.id", "profiles.created_at", "profiles.settings", "providers.settings as provider"])
    .orderBy("profiles.created_at");
  const rows = await (id === undefined ? all : all.where("profiles.id", "=", id)).execute();
  return rows.map((row) => ({
    id: row.id,
    createdAt: row.created_at,
    // Parsing gives a setting that is newer than the row its default.
    ...ProfileInput.parse(JSON.parse(row.settings)),
    scripted: JSON.parse(row.provider).kind === "scripted",
  }));
}

async function columnsOf(
  tx: Tx,
  input: ProfileInput,
): Promise<Pick<Tables["profiles"], "provider_id" | "settings">> {
  await holdRow(tx, "providers", input.providerId);
  const provider = await getProvider(tx, input.providerId);
  if (input.agentId !== undefined) assertSpeaks(await lockAgent(tx, input.agentId), provider);
  const { kind } = provider;
  if (input.maxCostUsd !== undefined && !input.prices && !(await describeModel(kind, input.model)).prices) {
    throw new Problem("invalid", say("profile.price_unknown", { model: input.model }));
  }
  return { provider_id: input.providerId, settings: JSON.stringify(input) };
}
