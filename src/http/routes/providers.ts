import { z } from "zod";
import { listModels } from "../../models/list-models.ts";
import { describeModel } from "../../models/prices.ts";
import { testModel } from "../../projects/access-tests.ts";
import {
  createProvider,
  environmentKeys,
  getProvider,
  getProviderWithKey,
  keptAt,
  listProviders,
  updateProvider,
} from "../../projects/providers.ts";
import type { User } from "../../protocol/accounts.ts";
import {
  EnvironmentKey,
  ModelFacts,
  ProfileInput,
  Provider,
  ProviderInput,
  TestReport,
} from "../../protocol/settings.ts";
import { discardSetting } from "../../retention/discard.ts";
import { lockRow } from "../../store/locks.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, type ReadSubject, route } from "../route.ts";
import { row } from "../versions.ts";

const ModelChoice = ProfileInput.pick({ model: true });
/** A local model may have to load first. */
const TEST_STALL_SECONDS = 120;

const subject: ReadSubject<"/:id"> = (reader, { id }) => getProviderWithKey(reader, id);

function seenBy(user: User, provider: Provider): Provider {
  return user.isAdmin ? provider : { ...provider, baseUrl: undefined, headerNames: undefined };
}

const versioned = row("providers");

export const providerRoutes = [
  route(
    "GET /providers",
    { summary: "List providers", access: "signed_in", reply: listOf(Provider) },
    async ({ store, user }) => ({
      items: (await listProviders(store)).map((provider) => seenBy(user, provider)),
    }),
  ),

  route(
    "POST /providers",
    {
      summary: "Add a provider",
      access: "admin",
      audit: "provider.created",
      body: ProviderInput,
      reply: Provider,
      status: 201,
    },
    ({ command, body, env }) => command((tx) => createProvider(tx, body, env)),
  ),

  route(
    "GET /providers/:id",
    { summary: "Read a provider", access: "signed_in", versioned, reply: Provider },
    async ({ store, user, params }) => seenBy(user, await getProvider(store, params.id)),
  ),

  route(
    "PATCH /providers/:id",
    {
      summary: "Change a provider",
      access: "admin",
      versioned,
      audit: "provider.changed",
      subject,
      body: MergePatch,
      reply: Provider,
    },
    ({ command, params, body, env }) =>
      command(async (tx) => {
        await lockRow(tx, "providers", params.id);
        const current = await getProviderWithKey(tx, params.id);
        const { baseUrl } = patched(ProviderInput.pick({ baseUrl: true }), current, body);
        return updateProvider(tx, params.id, patched(ProviderInput, keptAt(baseUrl, current), body), env);
      }),
  ),

  route(
    "DELETE /providers/:id",
    {
      summary: "Delete a provider that no profile or live run uses",
      access: "admin",
      audit: "provider.deleted",
      subject,
    },
    ({ command, params }) => command((tx) => discardSetting(tx, "provider", params.id)),
  ),

  route(
    "POST /providers/:id/test",
    {
      summary: "Ask a model for one real tool call, and give it the result",
      access: "admin",
      body: ModelChoice,
      reply: TestReport,
    },
    async ({ store, params, body, connectModel, signal }) => {
      const provider = await getProviderWithKey(store, params.id);
      // The sample is a script, with no model to ask.
      if (provider.kind === "scripted")
        return { ok: true, checks: [{ name: "tool_call" as const, result: "skipped" as const }] };
      return testModel(
        () => connectModel({ ...provider, ...body, stallSeconds: TEST_STALL_SECONDS }),
        signal,
      );
    },
  ),

  route(
    "GET /providers/:id/models",
    { summary: "Ask a provider for its models", access: "admin", reply: listOf(z.string()) },
    async ({ store, params, signal }) => {
      const provider = await getProviderWithKey(store, params.id);
      return { items: provider.kind === "scripted" ? [] : await listModels(provider, signal) };
    },
  ),

  route(
    "GET /providers/:id/model-facts",
    {
      summary: "A model's prices and context size, where they are known",
      access: "admin",
      query: ModelChoice,
      reply: ModelFacts,
    },
    async ({ store, params, query }) =>
      describeModel((await getProvider(store, params.id)).kind, query.model),
  ),

  route(
    "GET /environment-keys",
    {
      summary: "List the providers' keys in the server's environment",
      access: "admin",
      reply: listOf(EnvironmentKey),
    },
    ({ env }) => ({
      items: environmentKeys(env),
    }),
  ),
];
