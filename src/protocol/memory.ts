import { z } from "zod";
import { Name, requiredText } from "./text.ts";

export const MEMORY_LIMITS = { contentChars: 2_000, elements: 50 } as const;

export const MemoryKind = z.enum(["note", "convention", "pitfall", "outcome"]);
export type MemoryKind = z.infer<typeof MemoryKind>;

export const MemoryInput = z.strictObject({
  content: requiredText(MEMORY_LIMITS.contentChars),
  kind: MemoryKind.default("note"),
  elements: z.array(Name).max(MEMORY_LIMITS.elements).default([]),
});
export type MemoryInput = z.infer<typeof MemoryInput>;

export const Memory = z.object({
  id: z.string(),
  kind: MemoryKind,
  content: z.string(),
  elements: z.array(z.string()),
  createdAt: z.string(),
  /** When it was last written, repeated or edited. */
  confirmedAt: z.string(),
  /** How often it was repeated. */
  confirmations: z.number(),
  /** The run that first wrote it. A person's memory has none. */
  runId: z.string().optional(),
  /** A person wrote, repeated or edited it. */
  byPerson: z.boolean(),
});
export type Memory = z.infer<typeof Memory>;
