import { z } from "zod";
import { Coded } from "./coded.ts";
import { ForgeKind } from "./forges.ts";
import { LIMITS } from "./limits.ts";
import { Role } from "./members.ts";
import { say } from "./messages.ts";
import { Prices, ProviderKind, ReasoningEffort } from "./models.ts";
import { Name, optionalText, otherwise, requiredText, withAtMost } from "./text.ts";

const stored = { id: z.string(), createdAt: z.string() };

const HttpUrl = z
  .url({ protocol: /^https?$/ })
  .max(2_000)
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), otherwise(say("input.password_in_address")));

const Secret = z
  .string()
  .trim()
  .max(4_000)
  .refine((secret) => /^[\x20-\x7e]*$/.test(secret), otherwise(say("input.not_a_key")));

const MOST_HEADERS = 20;

const HeaderName = z
  .string()
  .max(100)
  .regex(/^[A-Za-z][\w.-]*$/);

export const ProviderInput = z.object({
  name: Name,
  kind: ProviderKind,
  baseUrl: HttpUrl.optional(),
  apiKey: Secret.optional(),
  /** Takes the key from the server's environment, in place of `apiKey`. */
  keyFromEnvironment: z.boolean().optional(),
  /** Sent with every request. The values are as secret as the key. */
  headers: withAtMost(MOST_HEADERS, z.record(HeaderName, Secret.min(1))).optional(),
});
export type ProviderInput = z.infer<typeof ProviderInput>;

export const Provider = ProviderInput.pick({ name: true, kind: true, baseUrl: true }).extend({
  ...stored,
  hasKey: z.boolean(),
  headerNames: z.array(z.string()).optional(),
});
export type Provider = z.infer<typeof Provider>;

export const AgentKind = z.enum(["claude-code", "codex", "opencode", "custom"]);
export type AgentKind = z.infer<typeof AgentKind>;

/** All that a run, or someone who is not an admin, knows of an outside agent. */
export const AgentChoice = z.object({ id: z.string(), name: Name, kind: AgentKind });
export type AgentChoice = z.infer<typeof AgentChoice>;

const DAY_SECONDS = 86_400;
const seconds = (most: number): z.ZodInt => z.int().min(1).max(most);

export const ProfileInput = z.object({
  name: Name,
  /** Left out, the built-in agent. */
  agentId: z.string().optional(),
  providerId: z.string(),
  model: requiredText(200),
  instructions: optionalText(LIMITS.instructionsChars).optional(),
  reasoningEffort: ReasoningEffort.optional(),
  maxOutputTokens: z.int().min(256).max(1_000_000).optional(),
  /** The conversation is compacted before it reaches this size. */
  contextTokens: z.int().min(1_000).max(10_000_000).optional(),
  stallSeconds: seconds(DAY_SECONDS).default(180),
  timeLimitSeconds: seconds(7 * DAY_SECONDS).default(1_800),
  maxSteps: z.int().min(1).max(100_000).default(200),
  maxCostUsd: z.number().positive().max(100_000).optional(),
  /** Uncached tokens, in and out. Default: 10 million for a model with no price, and otherwise none. */
  maxTokens: z.int().min(1).max(100_000_000_000).optional(),
  /** Overrides the prices that Ridealong knows for the model. */
  prices: Prices.optional(),
  reviewPlan: z.boolean().default(false),
  /** Under a reviewed plan, a write outside the plan's paths is held for a person. */
  enforcePlanPaths: z.boolean().default(true),
  startGate: z.enum(["on_overlap", "always", "never"]).default("on_overlap"),
  waitLimitSeconds: seconds(365 * DAY_SECONDS).default(3_600),
});
export type ProfileInput = z.infer<typeof ProfileInput>;

export const Profile = ProfileInput.extend({ ...stored, scripted: z.boolean() });
export type Profile = z.infer<typeof Profile>;

/** A profile as a run found it, with prices and limits worked out. Later edits do not reach the run. */
export const RunProfile = Profile.omit({ createdAt: true }).extend({
  contextTokens: z.int(),
  agent: AgentChoice.optional(),
});
export type RunProfile = z.infer<typeof RunProfile>;

export const GitHubApp = z.object({
  /** Its App ID, or its client ID. */
  appId: z.preprocess((id) => (typeof id === "number" ? String(id) : id), requiredText(100)),
  privateKey: requiredText(20_000),
});
export type GitHubApp = z.infer<typeof GitHubApp>;

export const RepositoryInput = z.object({
  url: requiredText(2_000),
  forge: ForgeKind.optional(),
  apiUrl: HttpUrl.optional(),
  token: Secret.optional(),
  /** In place of a token. */
  githubApp: GitHubApp.optional(),
  baseBranch: requiredText(250).optional(),
});
export type RepositoryInput = z.infer<typeof RepositoryInput>;

export const ProjectInput = z.object({
  name: Name,
  maxConcurrentRuns: z.int().min(1).max(100_000).default(3),
  /** Adds `Signed-off-by` to each commit, for repositories that check for it. */
  signOff: z.boolean().optional(),
  /** For each calendar month, in UTC. Once it is spent, no run starts or takes another step. */
  monthlyBudgetUsd: z.number().positive().max(1_000_000).optional(),
  repository: RepositoryInput.optional(),
});
export type ProjectInput = z.infer<typeof ProjectInput>;

export const Project = ProjectInput.extend({
  ...stored,
  /** The caller's. */
  role: Role,
  repository: RepositoryInput.omit({ token: true })
    .extend({
      forge: ForgeKind,
      /** It is plain git only because no forge was chosen, and the address names none. */
      forgeUnknown: z.literal(true).optional(),
      hasToken: z.boolean(),
      githubApp: z.object({ appId: z.string() }).optional(),
      /** No admin has linked its origin, so it is reached only at a public address, and never by a redirect. */
      publicOnly: z.literal(true).optional(),
    })
    .optional(),
});
export type Project = z.infer<typeof Project>;

/** What "Test" found. `skipped` is a check that does not apply, or that an earlier failure prevents. */
export const TestReport = z.object({
  ok: z.boolean(),
  checks: z.array(
    z.object({
      name: z.enum(["tool_call", "turn", "read", "push", "pull_request"]),
      result: z.enum(["passed", "failed", "skipped"]),
      detail: z.string().optional(),
      ...Coded.shape,
    }),
  ),
});
export type TestReport = z.infer<typeof TestReport>;

export const ModelFacts = z.object({ prices: Prices.optional(), contextTokens: z.int().optional() });
export type ModelFacts = z.infer<typeof ModelFacts>;

/** A key found in the server's environment. The key itself is never served. */
export const EnvironmentKey = z.object({
  kind: ProviderKind,
  variable: z.string(),
  name: z.string(),
  /** Has a known price, so that the cost limit works from the first run. */
  defaultModel: z.string(),
});
export type EnvironmentKey = z.infer<typeof EnvironmentKey>;
