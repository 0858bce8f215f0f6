import { z } from "zod";
import { say } from "../messages.ts";
import type { CheckResult } from "../run/checks.ts";
import { optionalText, otherwise, requiredText, withAtMost } from "../text.ts";
import { Check, CheckSettingsReply, forProcess } from "./check-settings.ts";

export const SANDBOX_LIMITS = {
  hosts: 200,
  hostChars: 260,
  variables: 50,
  valueChars: 4_000,
  logins: 10,
  tokenChars: 8_000,
} as const;

const Range = z.union([z.cidrv4(), z.cidrv6()]);
const HOST = /^(?:\*\.(?=.*[a-z]))?([\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::[1-9]\d*)?$/;

/** Only as a URL would spell it, so that 127.1 is not a second name for 127.0.0.1. */
function isHost(text: string): boolean {
  const url = `http://${text.replace("*.", "")}`;
  return URL.canParse(url) && new URL(url).hostname === HOST.exec(text)?.[1];
}

export const AllowedHost = requiredText(SANDBOX_LIMITS.hostChars)
  .toLowerCase()
  .refine((text) => isHost(text) || Range.safeParse(text).success, otherwise(say("input.not_a_host")))
  .describe("A name, *.name, an address or a range of addresses. Without :port, ports 80 and 443.");

const VariableName = z
  .string()
  .max(100)
  .refine((name) => /^[A-Za-z_]\w*$/.test(name), otherwise(say("input.not_a_variable")))
  .refine((name) => !/^(HOME|(https?|all|no)_proxy)$/i.test(name), otherwise(say("input.variable_reserved")));

const Variables = withAtMost(
  SANDBOX_LIMITS.variables,
  z.record(VariableName, forProcess(z.string().max(SANDBOX_LIMITS.valueChars))),
);

const Login = z.strictObject({
  url: z
    .url({ protocol: /^https?$/ })
    .max(SANDBOX_LIMITS.hostChars)
    .describe("The registry. Only its scheme, host and port are kept."),
  username: optionalText(200).optional().describe("With one the login is Basic, and without one Bearer."),
});

const Token = requiredText(SANDBOX_LIMITS.tokenChars).refine(
  (token) => /^[ -~]*$/.test(token),
  otherwise(say("input.not_ascii")),
);

export const SandboxSettings = z.strictObject({
  shell: z.boolean().describe("Whether the agent may run commands of its own, where a sandbox works."),
  allowedHosts: z.array(AllowedHost).max(SANDBOX_LIMITS.hosts),
  env: Variables.describe("For set-up, checks and commands. Only admins are shown the values."),
  openSetup: z.boolean().describe("Whether set-up on the base branch may reach every public host."),
  logins: z.array(Login).describe("For set-up on the base branch. No token is ever sent back."),
});
export type SandboxSettings = z.infer<typeof SandboxSettings>;

export const SandboxInput = SandboxSettings.extend({
  logins: z
    .array(Login.extend({ token: Token.optional().describe("Left out, the registry's saved one stays.") }))
    .max(SANDBOX_LIMITS.logins),
  sandbox: z.unknown().describe("Ignored, so that a reply can be sent back as it is."),
}).partial();
export type SandboxInput = z.infer<typeof SandboxInput>;

export const SandboxReply = SandboxSettings.extend({ sandbox: CheckSettingsReply.shape.sandbox });
export type SandboxReply = z.infer<typeof SandboxReply>;

export const ChecksDraft = z.object({
  setup: z.string(),
  checks: z.array(Check),
  allowedHosts: z.array(z.string()),
});
export type ChecksDraft = z.infer<typeof ChecksDraft>;

/** The end of the output so far, and at last the result. */
export type TrialEvent = { output: string } | { result: CheckResult };
