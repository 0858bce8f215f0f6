import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { UserInput } from "./protocol/accounts.ts";
import { Problem } from "./protocol/problem.ts";
import { describeIssues } from "./protocol/text.ts";
import { isBranchName } from "./workspace/address.ts";

export interface Config {
  host: string;
  port: number;
  dataDir: string;
  secretKey?: string;
  adminToken?: string;
  publicUrl?: string;
  branchPrefix: string;
  identity: { name: string; email: string };
  logLevel: string;
  /** Where providers' keys are looked for. */
  env: NodeJS.ProcessEnv;
}

export const DEFAULT_PORT = 4780;

const LongSecret = z.string().min(32, "must be 32 characters or more; try `openssl rand -hex 32`");

const Variables = z.object({
  RIDEALONG_DATABASE_URL: z
    .undefined("is not supported yet; unset it to use SQLite in the data folder")
    .optional(),
  RIDEALONG_SECRET_KEY: LongSecret.optional(),
  RIDEALONG_ADMIN_TOKEN: LongSecret.optional(),
  RIDEALONG_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://ridealong.example.com" })
    .regex(/^[^/]*\/\/[^/?#@]+\/?$/, "must have no path; give Ridealong a host name of its own")
    .transform((url) => new URL(url).origin)
    .optional(),
  RIDEALONG_BRANCH_PREFIX: z
    .string()
    .refine((prefix) => isBranchName(`${prefix}agent-0`), "cannot begin a branch name; try ridealong/")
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
  if (!parsed.success) throw new Problem("invalid", describeIssues(parsed.error));
  const variables = parsed.data;
  return {
    host: flags.host ?? "127.0.0.1",
    port: flags.port ?? DEFAULT_PORT,
    dataDir: dataDirOf(flags.dataDir, env),
    secretKey: variables.RIDEALONG_SECRET_KEY,
    adminToken: variables.RIDEALONG_ADMIN_TOKEN,
    publicUrl: variables.RIDEALONG_PUBLIC_URL,
    branchPrefix: variables.RIDEALONG_BRANCH_PREFIX,
    identity: { name: variables.RIDEALONG_COMMIT_NAME, email: variables.RIDEALONG_COMMIT_EMAIL },
    logLevel: variables.RIDEALONG_LOG_LEVEL,
    env,
  };
}
