import { totalmem } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import type { OidcSettings } from "./accounts/oidc-client.ts";
import { isBranchName } from "./git/address.ts";
import { sayToOperator } from "./messages.ts";
import { UserInput } from "./protocol/accounts.ts";
import { Problem } from "./protocol/problem.ts";
import { faultsIn, otherwise } from "./protocol/text.ts";
import type { KeepDays } from "./retention/service.ts";

export interface Config {
  host: string;
  port: number;
  dataDir: string;
  databaseUrl?: string;
  secretKey?: string;
  /** Only for `rotate-key`. */
  newSecretKey?: string;
  adminToken?: string;
  metricsToken?: string;
  oidc?: OidcSettings;
  /** How many reverse proxies stand in front, each adding to `X-Forwarded-For`. */
  proxies: number;
  /** How long a stop waits for the steps in hand. */
  drainSeconds: number;
  /** How many outside agents this process runs at once. */
  maxAgents: number;
  keepDays: KeepDays;
  publicUrl?: string;
  branchPrefix: string;
  identity: { name: string; email: string };
  logLevel: string;
  env: NodeJS.ProcessEnv;
}

export const DEFAULT_PORT = 4780;

const LongSecret = z
  .string()
  .refine((secret) => secret.length >= 32, otherwise(sayToOperator("config.short_secret")));

function whole(min: number, max: number): z.ZodType<number, string> {
  const isInRange = (value: number): boolean => Number.isInteger(value) && value >= min && value <= max;
  return z
    .string()
    .transform(Number)
    .refine(isInRange, otherwise(sayToOperator("config.not_whole", { min, max })));
}

function webAddress(example: string): z.ZodString {
  const isWebAddress = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);
  return z
    .string()
    .trim()
    .refine(isWebAddress, { ...otherwise(sayToOperator("config.not_an_address", { example })), abort: true });
}

const Days = whole(1, 36_500);

/** An agent takes up to 700 MB before its commands take any, so there is one for every 2 GB. */
function agentsThatFit(): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.floor(bytes / 2e9));
}

const Variables = z.object({
  RIDEALONG_DATABASE_URL: z
    .string()
    .refine(
      (url) => /^postgres(ql)?:\/\//.test(url),
      otherwise(
        sayToOperator("config.not_an_address", { example: "postgres://user:password@host/ridealong" }),
      ),
    )
    .optional(),
  RIDEALONG_SECRET_KEY: LongSecret.optional(),
  RIDEALONG_NEW_SECRET_KEY: LongSecret.optional(),
  RIDEALONG_ADMIN_TOKEN: LongSecret.optional(),
  RIDEALONG_METRICS_TOKEN: LongSecret.optional(),
  RIDEALONG_OIDC_ISSUER: webAddress("https://accounts.example.com").optional(),
  RIDEALONG_OIDC_CLIENT_ID: z.string().optional(),
  RIDEALONG_OIDC_CLIENT_SECRET: z.string().optional(),
  RIDEALONG_OIDC_NAME: z.string().default("single sign-on"),
  RIDEALONG_OIDC_DOMAINS: z
    .string()
    .transform((list) =>
      list
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    )
    .default([]),
  RIDEALONG_PROXIES: whole(0, 10).default(0),
  RIDEALONG_DRAIN_SECONDS: whole(0, 3_600).default(20),
  RIDEALONG_MAX_AGENTS: whole(1, 1_000).default(agentsThatFit),
  RIDEALONG_KEEP_RUNS_DAYS: Days.optional(),
  RIDEALONG_KEEP_CONTENTS_DAYS: Days.optional(),
  RIDEALONG_KEEP_CACHES_DAYS: Days.default(30),
  RIDEALONG_PUBLIC_URL: webAddress("https://ridealong.example.com")
    .refine((url) => /^[^/]*\/\/[^/?#@]+\/?$/.test(url), otherwise(sayToOperator("config.has_path")))
    .transform((url) => new URL(url).origin)
    .optional(),
  RIDEALONG_BRANCH_PREFIX: z
    .string()
    .refine(
      (prefix) => isBranchName(`${prefix}agent-0`),
      otherwise(sayToOperator("config.bad_branch_prefix")),
    )
    .default("ridealong/"),
  RIDEALONG_COMMIT_NAME: UserInput.shape.name.default("Ridealong"),
  RIDEALONG_COMMIT_EMAIL: UserInput.shape.email.default("agent@ridealong.invalid"),
  RIDEALONG_LOG_LEVEL: z.enum(["silent", "error", "warn", "info", "debug"]).default("info"),
});

export function dataDirOf(flag: string | undefined, env: NodeJS.ProcessEnv): string {
  return resolve(flag || env.RIDEALONG_DATA_DIR || envPaths("ridealong", { suffix: "" }).data);
}

export function readConfig(
  flags: { host?: string; port?: number; dataDir?: string },
  env: NodeJS.ProcessEnv,
): Config {
  const parsed = Variables.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) throw new Problem("invalid", faultsIn(parsed.error));
  const variables = parsed.data;
  if (variables.RIDEALONG_DATABASE_URL && !variables.RIDEALONG_SECRET_KEY) {
    throw new Problem("invalid", sayToOperator("config.needs_secret_key"));
  }
  return {
    host: flags.host ?? "127.0.0.1",
    port: flags.port ?? DEFAULT_PORT,
    dataDir: dataDirOf(flags.dataDir, env),
    databaseUrl: variables.RIDEALONG_DATABASE_URL,
    secretKey: variables.RIDEALONG_SECRET_KEY,
    newSecretKey: variables.RIDEALONG_NEW_SECRET_KEY,
    adminToken: variables.RIDEALONG_ADMIN_TOKEN,
    metricsToken: variables.RIDEALONG_METRICS_TOKEN,
    oidc: oidcOf(variables),
    proxies: variables.RIDEALONG_PROXIES,
    drainSeconds: variables.RIDEALONG_DRAIN_SECONDS,
    maxAgents: variables.RIDEALONG_MAX_AGENTS,
    keepDays: {
      runs: variables.RIDEALONG_KEEP_RUNS_DAYS,
      contents: variables.RIDEALONG_KEEP_CONTENTS_DAYS,
      caches: variables.RIDEALONG_KEEP_CACHES_DAYS,
    },
    publicUrl: variables.RIDEALONG_PUBLIC_URL,
    branchPrefix: variables.RIDEALONG_BRANCH_PREFIX,
    identity: { name: variables.RIDEALONG_COMMIT_NAME, email: variables.RIDEALONG_COMMIT_EMAIL },
    logLevel: variables.RIDEALONG_LOG_LEVEL,
    env,
  };
}

function oidcOf(variables: z.infer<typeof Variables>): OidcSettings | undefined {
  const { RIDEALONG_OIDC_ISSUER: issuer, RIDEALONG_OIDC_CLIENT_ID: clientId } = variables;
  if (!issuer && !clientId) return undefined;
  if (!issuer || !clientId) {
    throw new Problem("invalid", sayToOperator("config.half_of_oidc"));
  }
  return {
    issuer,
    clientId,
    clientSecret: variables.RIDEALONG_OIDC_CLIENT_SECRET,
    name: variables.RIDEALONG_OIDC_NAME,
    domains: variables.RIDEALONG_OIDC_DOMAINS,
  };
}
