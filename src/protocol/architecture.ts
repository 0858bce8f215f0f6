import { z } from "zod";
import { Worded } from "./coded.ts";
import { Name, optionalText, requiredText } from "./text.ts";

export const ARCHITECTURE_LIMITS = { elements: 5_000, relationships: 20_000, decisions: 1_000 } as const;

export const Element = z.strictObject({
  id: Name,
  name: Name,
  kind: z.enum(["person", "system", "container", "component"]),
  parent: Name.optional(),
  description: optionalText(2_000).optional(),
  technology: optionalText(200).optional(),
  paths: z.array(requiredText(500)).max(100).optional(),
  owners: z.array(Name).max(50).optional(),
});
export type Element = z.infer<typeof Element>;

/** `from` depends on `to`. */
export const Relationship = z.strictObject({ from: Name, to: Name, label: optionalText(200).optional() });
export type Relationship = z.infer<typeof Relationship>;

export const Decision = z.strictObject({
  id: Name,
  title: requiredText(200),
  status: optionalText(100).optional(),
  text: requiredText(20_000),
  /** Left out, the decision concerns the whole project. */
  elements: z.array(Name).max(200).optional(),
});
export type Decision = z.infer<typeof Decision>;

export const Architecture = z.strictObject({
  elements: z.array(Element).max(ARCHITECTURE_LIMITS.elements),
  relationships: z.array(Relationship).max(ARCHITECTURE_LIMITS.relationships).default([]),
  decisions: z.array(Decision).max(ARCHITECTURE_LIMITS.decisions).default([]),
});
export type Architecture = z.infer<typeof Architecture>;

const PUT = "Adds, or changes the fields given. An empty value clears a field.";

/** A tool's input, so it is flat. Removals come first, and the result is checked as a whole. */
export const ArchitectureEdit = z
  .strictObject({
    put_elements: z
      .array(Element.partial().extend({ id: Name, parent: optionalText(100).optional() }))
      .describe(PUT),
    put_relationships: z.array(Relationship),
    put_decisions: z.array(Decision.partial().extend({ id: Name })).describe(PUT),
    remove_elements: z.array(Name).describe("Ids. Their relationships go with them."),
    remove_relationships: z.array(Relationship.omit({ label: true })),
    remove_decisions: z.array(Name),
  })
  .partial();
export type ArchitectureEdit = z.infer<typeof ArchitectureEdit>;

/** An edit that no longer fitted the model when its run ended. */
export const SkippedEdit = z.object({ edit: ArchitectureEdit, reason: Worded });
export type SkippedEdit = z.infer<typeof SkippedEdit>;

const Named = z.object({ id: z.string(), name: z.string() });

/** What the agent was told when its work session opened. */
export const Briefing = z.object({
  elements: z.array(Named),
  neighbours: z.array(Named),
  owners: z.array(z.string()),
  decisions: z.array(z.object({ id: z.string(), title: z.string() })),
  memories: z.array(z.object({ id: z.string(), content: z.string() })),
  rules: z.array(z.string()),
  /** The briefing as the agent read it. Runs of format 1 lack it. */
  text: z.string().optional(),
  /** How many of each part there was no room for. */
  leftOut: z
    .partialRecord(z.enum(["rules", "elements", "neighbours", "owners", "decisions", "memories"]), z.int())
    .optional(),
  /** The repository's guide, or files that it imports, of which only the start fitted. */
  cutGuides: z.array(z.string()).optional(),
  /** Imports that are missing, hidden, outside the repository or past the limit. */
  missedImports: z.array(z.string()).optional(),
});
export type Briefing = z.infer<typeof Briefing>;
