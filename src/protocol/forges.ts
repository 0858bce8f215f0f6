import { z } from "zod";

/** `git` is a plain remote or a local repository: it takes a branch, and has no pull requests. */
export const ForgeKind = z.enum(["github", "gitlab", "bitbucket", "gitea", "git"]);
export type ForgeKind = z.infer<typeof ForgeKind>;

export const PullRequest = z.object({ number: z.int(), url: z.string(), draft: z.boolean() });
export type PullRequest = z.infer<typeof PullRequest>;
