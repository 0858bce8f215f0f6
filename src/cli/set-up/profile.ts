import { isDeepStrictEqual } from "node:util";
import { ENVIRONMENT_KEYS } from "../../models/environment.ts";
import type { Page } from "../../protocol/api/run.ts";
import { clip } from "../../protocol/clip.ts";
import type { ProviderKind } from "../../protocol/models.ts";
import { Problem } from "../../protocol/problem.ts";
import type { EnvironmentKey, Profile, Provider } from "../../protocol/settings.ts";
import type { Client } from "../client/client.ts";
import { findNamed, listed } from "../client/find.ts";
import type { Cli } from "../command.ts";
import { sayToOperator } from "../messages.ts";
import { requireAdmin } from "./admin.ts";
import { addAgent, findAgent, untilInstalled } from "./agent.ts";

export interface ProfileFlags {
  profile?: string;
  agent?: string;
  reviewPlan?: boolean;
}

export async function listProfiles(client: Client): Promise<Profile[]> {
  return (await client.get<Page<Profile>>("/profiles")).items;
}

/** The one that is named, or else the first with a real model, or else a new one from a key in the environment. */
export async function chooseProfile(cli: Cli, flags: ProfileFlags): Promise<Profile> {
  const profiles = await listProfiles(cli.client);
  const named = flags.profile === undefined ? undefined : findNamed(profiles, "profile", flags.profile);
  const profile =
    flags.agent === undefined
      ? (named ?? profiles.find(({ scripted }) => !scripted) ?? (await createFromEnvironment(cli)))
      : await withAgent(cli, flags.agent, profiles, named);
  if (profile.agentId) await untilInstalled(cli, profile.agentId);
  return flags.reviewPlan && !profile.reviewPlan ? withPlanReview(cli, profile, profiles) : profile;
}

async function createFromEnvironment(cli: Cli): Promise<Profile> {
  await requireAdmin(cli.client, sayToOperator("cli.model_needs_admin"));
  const key = keyInEnvironment(cli);
  return createWithKey(cli, key, { name: key.name });
}

function keyInEnvironment({ suggest }: Cli, kinds?: ProviderKind[]): EnvironmentKey {
  const keys = ENVIRONMENT_KEYS.filter(({ kind }) => !kinds || kinds.includes(kind));
  const key = keys.find(({ variable }) => process.env[variable]?.trim());
  if (key) return key;
  const variables = keys.map(({ variable }) => variable);
  throw new Problem("invalid", sayToOperator("cli.no_model", { variables, signIn: suggest("login-link") }));
}

async function createWithKey(
  { client, terminal }: Cli,
  { name, kind, variable, defaultModel: model }: EnvironmentKey,
  settings: Pick<Profile, "name" | "agentId">,
): Promise<Profile> {
  const provider = await client.post<Provider>("/providers", { name, kind, apiKey: process.env[variable] });
  const profile = await client.post<Profile>("/profiles", { ...settings, providerId: provider.id, model });
  terminal.say(`Added the profile ${profile.name}, with ${model}. The server stores ${variable}, encrypted.`);
  return profile;
}

/** A profile that has the agent, or else a twin of one whose provider it speaks to, or else a new one from a key. */
async function withAgent(cli: Cli, given: string, profiles: Profile[], named?: Profile): Promise<Profile> {
  const { client, terminal } = cli;
  const { facts, fitting } = await findAgent(client, given);
  const made = profiles.find(
    (profile) =>
      fitting.some(({ id }) => id === profile.agentId) &&
      (!named || isAlike(profile, { ...named, agentId: profile.agentId })),
  );
  if (made) return made;
  await requireAdmin(
    client,
    sayToOperator("cli.agent_needs_admin", { name: fitting[0]?.name ?? facts.title }),
  );

  const { items: providers } = await client.get<Page<Provider>>("/providers");
  const original = (named ? [named] : profiles).find(({ providerId }) =>
    providers.some(({ id, kind }) => id === providerId && facts.speaks.includes(kind)),
  );
  if (named && !original) {
    throw new Problem(
      "invalid",
      sayToOperator("cli.agent_other_provider", {
        agent: facts.title,
        profile: named.name,
        kinds: facts.speaks,
      }),
    );
  }
  // Before anything is downloaded for an agent that would have no model.
  const source = original ?? keyInEnvironment(cli, facts.speaks);
  const { id: agentId, name } = fitting[0] ?? (await addAgent(cli, facts));
  await untilInstalled(cli, agentId);
  if ("variable" in source) return createWithKey(cli, source, { name, agentId });
  const twin = { ...source, name: `${clip(source.name, 50)} with ${clip(name, 40)}`, agentId };
  terminal.say(`Adding the profile "${twin.name}".`);
  return client.post("/profiles", twin);
}

/** Plan review is a profile's setting, and other people's runs share the profile. So it gets a twin. */
async function withPlanReview(
  { client, terminal }: Cli,
  profile: Profile,
  profiles: Profile[],
): Promise<Profile> {
  const wanted = { ...profile, name: `${clip(profile.name, 80)} with plan review`, reviewPlan: true };
  const twin = profiles.find((other) => isAlike(other, wanted));
  if (twin) return twin;
  const reviewing = listed(profiles.filter(({ reviewPlan }) => reviewPlan));
  await requireAdmin(
    client,
    sayToOperator("cli.review_needs_admin", { name: profile.name, choices: reviewing }),
  );
  terminal.say(`Adding the profile "${wanted.name}".`);
  return client.post("/profiles", wanted);
}

function isAlike(one: Profile, other: Profile): boolean {
  return isDeepStrictEqual(one, { ...other, id: one.id, createdAt: one.createdAt, name: one.name });
}
