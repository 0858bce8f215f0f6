import { z } from "zod";
import { Coded } from "../coded.ts";
import { say } from "../messages.ts";
import { Name, optionalText, otherwise, requiredText } from "../text.ts";

export const CHECK_LIMITS = {
  checks: 30,
  commandChars: 4_000,
  folderChars: 1_000,
  timeoutSeconds: { min: 1, default: 600, max: 3_600 },
  memoryMb: { min: 64, default: 2_048, max: 65_536 },
} as const;

/** No process can be given a NUL. */
export function forProcess(text: z.ZodString): z.ZodString {
  return text.refine((value) => !value.includes("\0"), otherwise(say("input.holds_nul")));
}

function between({ min, max }: { min: number; max: number }): z.ZodInt {
  return z.int().min(min).max(max);
}

const Folder = optionalText(CHECK_LIMITS.folderChars).refine(
  (folder) => !/^(\/|~\/|[a-z]:\/)|(^|\/)\.\.(\/|$)|[\\\p{Cc}]/iu.test(folder),
  otherwise(say("input.not_a_repository_folder")),
);

export const Check = z.strictObject({
  name: Name,
  command: forProcess(requiredText(CHECK_LIMITS.commandChars)),
  required: z.boolean().optional().describe("Runs before publishing."),
  folder: Folder.optional().describe("Where the command starts. Default: the repository's root."),
  fixer: z.boolean().optional().describe("Its changes to files are kept, as writes."),
  timeoutSeconds: between(CHECK_LIMITS.timeoutSeconds).optional(),
  memoryMb: between(CHECK_LIMITS.memoryMb).optional(),
});
export type Check = z.infer<typeof Check>;

export const CheckSettings = z.strictObject({
  setup: forProcess(optionalText(CHECK_LIMITS.commandChars))
    .optional()
    .describe("Installs dependencies, from the repository's root. It reaches the allowed hosts."),
  checks: z
    .array(Check)
    .max(CHECK_LIMITS.checks)
    .superRefine((checks, context) => {
      for (const [index, { name }] of checks.entries()) {
        if (checks.findIndex((other) => other.name === name) === index) continue;
        const { error: message, params } = otherwise(say("input.check_name_taken", { name }));
        context.addIssue({ code: "custom", path: [index, "name"], message, params });
      }
    }),
});
export type CheckSettings = z.infer<typeof CheckSettings>;

const SandboxAvailability = z.discriminatedUnion("available", [
  z.object({ available: z.literal(true) }),
  z.object({ available: z.literal(false), reason: z.string(), ...Coded.shape }),
]);
export type SandboxAvailability = z.infer<typeof SandboxAvailability>;

export const CheckSettingsReply = CheckSettings.extend({ sandbox: SandboxAvailability });
export type CheckSettingsReply = z.infer<typeof CheckSettingsReply>;
