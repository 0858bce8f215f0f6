import { z } from "zod";

/**
 * One run of changed lines, without context. Lines count from 1. A side with no lines
 * starts at the line that follows the gap, so `start + lines` is always the next unchanged line.
 */
export const Hunk = z.object({
  oldStart: z.int(),
  oldLines: z.int(),
  newStart: z.int(),
  newLines: z.int(),
});
export type Hunk = z.infer<typeof Hunk>;

/** What became of a file's lines in substance, where its plain hunks would mislead a comment. */
export const Trace = z.object({
  /** They leave out lines that were only indented anew. */
  hunks: z.array(Hunk),
  /** Blocks that are now elsewhere, as they were. */
  moves: z.array(Hunk),
  /** Single lines that were replaced, though the same text came in elsewhere and a diff pairs the two. */
  swaps: z.array(Hunk),
});
export type Trace = z.infer<typeof Trace>;

export const LineCounts = z.object({ additions: z.int(), deletions: z.int() });
export type LineCounts = z.infer<typeof LineCounts>;

export const DiffLine = z.object({
  kind: z.enum(["context", "added", "removed"]),
  oldLine: z.int().optional(),
  newLine: z.int().optional(),
  text: z.string(),
});
export type DiffLine = z.infer<typeof DiffLine>;

export const FileDiff = z.object({
  /** Changed lines with their context. Unchanged lines lie between one section and the next. */
  sections: z.array(z.array(DiffLine)),
  /** Why lines are missing. `full=true` brings the first two. */
  omitted: z.enum(["long_diff", "large_file", "binary"]).optional(),
  /** The sides of a binary file that are pictures. */
  images: z.array(z.enum(["old", "new"])).optional(),
  /** What changed that no line's text shows. */
  unseen: z.array(z.enum(["newline_added", "newline_removed", "to_crlf", "to_lf"])).optional(),
  /** Every line of the new side, where it was asked for. */
  lines: z.array(z.string()).optional(),
});
export type FileDiff = z.infer<typeof FileDiff>;
