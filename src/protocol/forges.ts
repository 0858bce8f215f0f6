import { z } from "zod";
import { FORGE_KINDS } from "./forge-facts.ts";

export const ForgeKind = z.enum(FORGE_KINDS);
export type ForgeKind = z.infer<typeof ForgeKind>;

export const PullRequest = z.object({ number: z.int(), url: z.string(), draft: z.boolean() });
export type PullRequest = z.infer<typeof PullRequest>;
