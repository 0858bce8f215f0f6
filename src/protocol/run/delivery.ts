import { z } from "zod";
import { Person } from "../accounts.ts";
import { Coded } from "../coded.ts";
import { PullRequest } from "../forges.ts";
import { event } from "./event.ts";
import { BranchWork } from "./sources.ts";

/** Something unusual that happened to a branch. `text` says it in English. */
export const Notice = z.object({
  code: z.enum([
    "branch_gone",
    "pull_request_merged",
    "pull_request_closed",
    "branch_not_ours",
    "branch_checked_out",
    "branch_conflict",
    "base_conflict",
    "up_to_date",
    "base_rewritten",
    "merge_by_hand",
  ]),
  branch: z.string(),
  /** Where the work starts from, or goes to, instead. */
  otherBranch: z.string(),
  /** The files in conflict, where they are known. */
  paths: z.array(z.string()).optional(),
  text: z.string(),
});
export type Notice = z.infer<typeof Notice>;

/** The commits of a merge of the base into a branch. `fork` is what both sides are compared with. */
export const Merge = z.object({ head: z.string(), base: z.string(), fork: z.string() });
export type Merge = z.infer<typeof Merge>;

/** A file with conflict markers. It is `misplaced` when the sides disagree on its path or its mode. */
export const Conflict = z.object({
  path: z.string(),
  kind: z.enum(["lines", "deleted_on_base", "deleted_on_branch", "misplaced", "carried"]),
});
export type Conflict = z.infer<typeof Conflict>;

export const OpenedWorkspace = z.object({
  url: z.string(),
  /** Set when the agent opened the repository through a connector. */
  via: z.object({ connectorId: z.string(), repository: z.string() }).optional(),
  /** What a pull request is opened against. */
  baseBranch: z.string(),
  commit: z.string(),
  /** The branch that `commit` was the tip of. */
  startBranch: z.string(),
  /** Set when a thread begins on a branch other than the project's own. */
  branchWork: BranchWork.optional(),
  /** Set when the run merges the base. `commit` then holds the merged files, and is in no repository but the cache. */
  merge: Merge.optional(),
  conflicts: z.array(Conflict).optional(),
  /** Set when an earlier run's branch is this run's to commit on. */
  continues: z
    .object({
      branch: z.string(),
      pullRequest: PullRequest.optional(),
      /** The branch is not the pull request's own: a conflict sent the work beside it. */
      aside: z.boolean().optional(),
    })
    .optional(),
});
export type OpenedWorkspace = z.infer<typeof OpenedWorkspace>;

/** The tip of the branch that the run started from. */
export function headOf({ merge, commit }: OpenedWorkspace): string {
  return merge?.head ?? commit;
}

/** All that a retry needs to make the very same commit. */
export const PublishIntent = z.object({
  title: z.string(),
  message: z.string(),
  date: z.string(),
  author: z.object({ name: z.string(), email: z.string() }),
  /** As far as was known before the push, which may yet find a conflict. */
  draft: z.boolean(),
});
export type PublishIntent = z.infer<typeof PublishIntent>;

export const Pushed = z.object({
  branch: z.string(),
  commit: z.string(),
  baseBranch: z.string(),
  /** What to do on the forge: open a pull request, add to the earlier one, or only tell it where the work went. */
  forge: z.enum(["open", "update", "point"]),
});
export type Pushed = z.infer<typeof Pushed>;

export const Publication = z.object({
  status: z.enum(["publishing", "published", "failed"]),
  /** Why it failed, or why it gave less than a pull request. */
  reason: z.string().optional(),
  ...Coded.shape,
});
export type Publication = z.infer<typeof Publication>;

const by = Person;

export const DELIVERY_EVENTS = [
  event("workspace_opened", OpenedWorkspace.shape),
  event("notice", Notice.shape),
  event("publish_requested", { by }),
  event("publish_started", PublishIntent.shape),
  event("pushed", Pushed.shape),
  // `note` says why the result is less than was meant: no commit, no pull request, or no draft.
  event("published", { pullRequest: PullRequest.optional(), note: z.string().optional(), ...Coded.shape }),
  event("publish_failed", { reason: z.string(), ...Coded.shape }),
  // Logged before the forge is asked, so that no crash leaves the draft looking like a person's.
  event("draft_requested", { number: z.int() }),
  // The pull request became a draft or ready, after this run last saw it. `by` pressed Mark ready.
  event("draft_changed", { draft: z.boolean(), by: by.optional() }),
] as const;

/** Where a run's work starts from, and where it went. */
export interface DeliveryState {
  workspace?: OpenedWorkspace;
  notices: readonly Notice[];
  /** Set when the work does not merge cleanly with this branch. */
  conflict?: { branch: string; paths: readonly string[] };
  publication?: Publication & { since: string };
  intent?: PublishIntent;
  pushed?: Pushed;
  pullRequest?: PullRequest;
  /** The number of the pull request that this run turned into a draft, until it is known to be ready again. */
  madeDraft?: number;
}
