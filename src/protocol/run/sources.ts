import { z } from "zod";

// What a run starts from, besides its task. All of it was written on the forge, by anyone, and is kept masked and cut.

/** An issue or a pull request. */
export const Topic = z.object({ number: z.int(), url: z.string(), title: z.string() });
export type Topic = z.infer<typeof Topic>;

export const Discussion = Topic.extend({
  body: z.string(),
  /** Oldest first. `where` is the file and line of a review comment. */
  remarks: z.array(z.object({ author: z.string(), where: z.string().optional(), body: z.string() })),
  /** How many earlier remarks did not fit. */
  leftOut: z.int(),
});
export type Discussion = z.infer<typeof Discussion>;

/** What people did on the branch that a run starts from, since it left `baseBranch`. */
export const BranchWork = z.object({
  baseBranch: z.string(),
  /** Each file that is not hidden, with its diff while there was room. Absent when git could not tell. */
  changes: z.string().optional(),
  pullRequest: Discussion.optional(),
});
export type BranchWork = z.infer<typeof BranchWork>;

/** The words by which a run finds its part of the architecture and its memories. An issue's are seldom in its task. */
export function subjectOf({ task, issue }: { task: string; issue?: Discussion }): string {
  return issue ? `${task}\n${issue.title}\n${issue.body}` : task;
}
