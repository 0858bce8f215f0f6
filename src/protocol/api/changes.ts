import { z } from "zod";
import { LineCounts } from "../run/diff.ts";
import { FileRef, Write } from "../run/writes.ts";

export const ChangesQuery = z.object({
  scope: z.enum(["run", "branch"]).default("run").describe("`branch` is the whole thread against its base"),
});

export const SeenMarkReply = z.object({ path: z.string(), content: FileRef.nullable(), at: z.string() });

export const ChangedFile = LineCounts.extend({
  path: z.string(),
  from: z.string().optional(),
  status: z.enum(["added", "modified", "deleted", "renamed", "blocked"]),
  before: FileRef.nullable(),
  after: FileRef.nullable(),
  /** Whether the caller has seen it. */
  seen: z.enum(["never", "earlier", "current"]),
  writes: z.array(
    Write.pick({
      id: true,
      cause: true,
      from: true,
      generated: true,
      blocked: true,
      findings: true,
      additions: true,
      deletions: true,
    }),
  ),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

/** A file as a write left it, or else as the run found it. */
const Version = z.object({
  writeId: z.string().optional(),
  path: z.string().optional().describe("In place of `writeId`: the file as the run found it"),
});
export type Version = z.infer<typeof Version>;

export const Comparison = Version.extend({
  scope: z
    .enum(["write", "file", "branch"])
    .default("write")
    .describe("`file` is the whole change up to that write, and `branch` is against the branch's base"),
  from: z.string().optional().describe("With `branch`: the path that a moved file has on the base"),
  since: z.string().optional().describe("Compare with the content of this hash instead, or with `nothing`"),
});
export type Comparison = z.infer<typeof Comparison>;

export const DiffQuery = Comparison.extend({
  full: z.stringbool().default(false),
  context: z.stringbool().default(false).describe("Adds `lines`, the whole of the new side"),
  ignoreWhitespace: z.stringbool().default(false),
});

export const MarkSeen = Version.extend({ seen: z.boolean().default(true).describe("False takes it back") });
export type MarkSeen = z.infer<typeof MarkSeen>;
