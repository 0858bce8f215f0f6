import { z } from "zod";
import { Person } from "../accounts.ts";
import { Worded } from "../coded.ts";

/** Some lines of one version of a file. */
export const Place = z.object({
  path: z.string(),
  /** Of that version's content. Absent when there is no such file. */
  hash: z.string().optional(),
  line: z.int(),
  /** With none, the place is the gap above `line`. */
  count: z.int(),
  /** The lines that were commented on are gone, and this is what stands where they were. */
  outdated: z.boolean(),
});
export type Place = z.infer<typeof Place>;

/** A place in the files as the run's first `version` writes left them. Every other place is mapped from one. */
export const Sighting = Place.extend({ version: z.int() });
export type Sighting = z.infer<typeof Sighting>;

/** The write that changed a comment's lines, which is its file's `edit`th, and those lines on either side of it. */
export const Evidence = z.object({
  writeId: z.string(),
  edit: z.int(),
  before: z.array(z.string()),
  after: z.array(z.string()),
  /** The digest of what stood there before, to know it if it comes back. */
  unfixed: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

export const CommentKind = z.enum(["change", "question"]);

/** A comment as it was written, which never changes. One from a pull request may have no line, or no file. */
export const WrittenComment = z.object({
  id: z.string(),
  by: Person,
  kind: CommentKind,
  body: z.string(),
  path: z.string().optional(),
  writeId: z.string().optional(),
  /** `old` is on lines that were removed. */
  side: z.enum(["new", "old"]),
  line: z.int().optional(),
  endLine: z.int().optional(),
  /** The lines, as they may be shown. */
  lineText: z.string(),
  /** Of the lines' substance. */
  digest: z.string().optional(),
  /** The text to put in place of the lines, as it may be shown. The exact one is a blob. */
  suggestion: z.string().optional(),
  suggestionHash: z.string().optional(),
  onForge: z.boolean().optional(),
  /** The pull request's commit whose numbers it goes by, where the forge tells. */
  commit: z.string().optional(),
});
export type WrittenComment = z.infer<typeof WrittenComment>;

/** How far a person's words have got on their way to the agent. */
const Delivery = z.enum(["queued", "delivered", "undelivered", "follow_up"]);

/** With nobody named, it is the agent's, and counts as delivered when it was made. */
export const Reply = z.object({
  by: Person.optional(),
  body: z.string(),
  at: z.string(),
  status: Delivery,
  /** As a comment's. */
  deliveredAt: z.int().optional(),
  writeId: z.string().optional(),
});
export type Reply = z.infer<typeof Reply>;

export const Comment = WrittenComment.extend({
  at: z.string(),
  status: z.enum([...Delivery.options, "addressed", "answered", "resolved"]),
  /** Where its lines are now. */
  place: Place.optional(),
  /** Oldest first. There is one more each time that its lines vanish and turn up again. */
  sightings: z.array(Sighting),
  /** How many of this run's writes were made before it. */
  writesBefore: z.int().optional(),
  /** The `seq` at which the agent last got it, or 0 if that was in an earlier run. */
  deliveredAt: z.int().optional(),
  evidence: Evidence.optional(),
  /** All that was said below it, oldest first. */
  replies: z.array(Reply).optional(),
  /** Set once its suggestion has had its turn. It has the write that applied it, or why none did. */
  tried: z.object({ seq: z.int(), writeId: z.string().optional(), obstacle: Worded.optional() }).optional(),
  /** The agent's answer, for as long as that is the last word. */
  reply: z.object({ text: z.string(), writeId: z.string().optional(), seq: z.int() }).optional(),
  /** A resolved comment has one of these two: a person closed it, or a rewind took its lines away. */
  resolvedBy: Person.optional(),
  rewound: z.boolean().optional(),
  /** The run that had it before this one, and the one that has it now. */
  takenFrom: z.string().optional(),
  continuedIn: z.string().optional(),
  /** An earlier run addressed it. It is kept out of sight, in case its lines come back. */
  dormant: z.boolean().optional(),
});
export type Comment = z.infer<typeof Comment>;
