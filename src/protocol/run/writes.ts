import { z } from "zod";
import { Person } from "../accounts.ts";
import { Coded } from "../coded.ts";
import { Hunk, LineCounts, Trace } from "./diff.ts";

/** A file's content, by the hash of its blob. */
export const FileRef = z.object({ hash: z.string(), mode: z.enum(["100644", "100755", "120000"]) });
export type FileRef = z.infer<typeof FileRef>;

/** A rule that a write broke. */
export const Finding = Coded.extend({
  rule: z.string(),
  action: z.enum(["block", "warn"]),
  message: z.string(),
  line: z.int().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A tool call is named by its reply's `seq` and its place there, because providers repeat ids. */
export const CallRef = z.object({ reply: z.int(), index: z.int() });
export type CallRef = z.infer<typeof CallRef>;

/** It carries hunks and counts because folds cannot read blobs. */
export const Write = LineCounts.extend({
  id: z.string(),
  /** What made it: a tool's call, a command that a call ran, a person, or an earlier run whose work was carried over. */
  cause: z.enum(["call", "command", "person", "carried"]),
  by: Person.optional(),
  call: CallRef.optional(),
  command: z.string().optional(),
  /** The plan's step, from 1, that it belongs to. */
  step: z.int().optional(),
  path: z.string(),
  /** Where a moved file was. */
  from: z.string().optional(),
  /** Where the content was, when a move is logged as a creation and a deletion. */
  copiedFrom: z.string().optional(),
  before: FileRef.nullable(),
  after: FileRef.nullable(),
  hunks: z.array(Hunk),
  trace: Trace.optional(),
  /** The file after this write, against the file at the start of the run. */
  net: LineCounts,
  /** A blocked write is a record of an attempt. It never reaches the file. */
  blocked: z.boolean(),
  findings: z.array(Finding),
  /** What the repository's .gitattributes said of the path, as `linguist-generated`, when the run began. */
  generated: z.boolean().optional(),
  /** The lines that it removed held a secret. */
  removedSecret: z.boolean().optional(),
});
export type Write = z.infer<typeof Write>;
