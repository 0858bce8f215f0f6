import { z } from "zod";
import { describeModel } from "../../models/prices.ts";
import { listModels } from "../../models/probe.ts";
import { testModel } from "../../projects/access-tests.ts";
import {
  createProvider,
  deleteProvider,
  environmentKeys,
  getProvider,
  getProviderWithKey,
  listProviders,
  updateProvider,
} from "../../projects/providers.ts";
import {
  EnvironmentKey,
  ModelFacts,
  ProfileInput,
  Provider,
  ProviderInput,
  TestReport,
} from "../../protocol/settings.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, route } from "../route.ts";

const ModelChoice = ProfileInput.pick({ model: true });
/** A local model may have to load first. */
const TEST_STALL_SECONDS = 120;

export const providerRoutes = [
  route("GET /providers", { summary: "List providers", reply: listOf(Provider) }, async ({ store }) => ({
    items: await listProviders(store),
  })),

  route(
    "POST /providers",
    { summary: "Add a provider", body: ProviderInput, reply: Provider, status: 201 },
    ({ command, body, env }) => command((tx) => createProvider(tx, body, env)),
  ),

  route("GET /providers/:id", { summary: "Read a provider", reply: Provider }, ({ store, params }) =>
    getProvider(store, params.id),
  ),

  route(
    "PATCH /providers/:id",
    { summary: "Change a provider", body: MergePatch, reply: Provider },
    ({ command, params, body, env }) =>
      command(async (tx) =>
        updateProvider(
          tx,
          params.id,
          patched(ProviderInput, await getProviderWithKey(tx, params.id), body),
          env,
        ),
      ),
  ),

  route(
    "DELETE /providers/:id",
    { summary: "Delete a provider that no profile uses" },
    ({ command, params }) => command((tx) => deleteProvider(tx, params.id)),
  ),

  route(
    "POST /providers/:id/test",
    { summary: "Ask a model for one real tool call", body: ModelChoice, reply: TestReport },
    async ({ store, params, body, connectModel, signal }) => {
      const provider = await getProviderWithKey(store, params.id);
      return testModel(
        () => connectModel({ ...provider, ...body, stallSeconds: TEST_STALL_SECONDS }),
        signal,
      );
    },
  ),

  route(
    "GET /providers/:id/models",
    { summary: "Ask a provider for its models", reply: listOf(z.string()) },
    async ({ store, params, signal }) => {
      const provider = await getProviderWithKey(store, params.id);
      return { items: provider.kind === "scripted" ? [] : await listModels(provider, signal) };
    },
  ),

  route(
    "GET /providers/:id/model-facts",
    {
      summary: "A model's prices and context size, where they are known",
      query: ModelChoice,
      reply: ModelFacts,
    },
    async ({ store, params, query }) =>
      describeModel((await getProvider(store, params.id)).kind, query.model),
  ),

  route(
    "GET /environment-keys",
    { summary: "List the providers' keys in the server's environment", reply: listOf(EnvironmentKey) },
    ({ env }) => ({
      items: environmentKeys(env),
    }),
  ),
];
