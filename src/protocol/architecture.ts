import { z } from "zod";
import { Name, optionalText, requiredText } from "./text.ts";

const ARCHITECTURE_LIMITS = { elements: 5_000, relationships: 20_000, decisions: 1_000 } as const;

function listUpTo<Item extends z.ZodType>(limit: number, item: Item): z.ZodArray<Item> {
  return z.array(item).max(limit, `is over the limit of ${limit.toLocaleString("en")} entries; list fewer`);
}

export const Element = z.strictObject({
  id: Name,
  name: Name,
  kind: z.enum(["person", "system", "container", "component"]),
  parent: Name.optional(),
  description: optionalText(2_000).optional(),
  technology: optionalText(200).optional(),
  paths: listUpTo(100, requiredText(500)).optional(),
  owners: listUpTo(50, Name).optional(),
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
  elements: listUpTo(200, Name).optional(),
});
export type Decision = z.infer<typeof Decision>;

export const Architecture = z.strictObject({
  elements: listUpTo(ARCHITECTURE_LIMITS.elements, Element),
  relationships: listUpTo(ARCHITECTURE_LIMITS.relationships, Relationship).default([]),
  decisions: listUpTo(ARCHITECTURE_LIMITS.decisions, Decision).default([]),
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

const Named = z.object({ id: z.string(), name: z.string() });

/** What the agent was told when its work session opened. */
export const Briefing = z.object({
  elements: z.array(Named),
  neighbours: z.array(Named),
  owners: z.array(z.string()),
  decisions: z.array(z.object({ id: z.string(), title: z.string() })),
  memories: z.array(z.object({ id: z.string(), content: z.string() })),
  rules: z.array(z.string()),
});
export type Briefing = z.infer<typeof Briefing>;
