import type { Account, ForgeState, RecordedJob, RecordedPullRequest, RecordedRemark } from "../state.ts";

export const ACCOUNTS = [
  { id: 1, name: "reviewer", writes: true, bot: false },
  { id: 2, name: "reader", writes: false, bot: false },
  { id: 3, name: "linter", writes: true, bot: true },
] as const;

/** The token is this person's, as it often is in a small team. */
export const TOKEN_OWNER: Account = "reviewer";

export function accountOf(name: Account) {
  return ACCOUNTS.find((account) => account.name === name) ?? ACCOUNTS[0];
}

/** All that was said on a pull request, with the token or by others. */
export function remarksOn(
  state: ForgeState,
  { number, comments }: Pick<RecordedPullRequest, "number" | "comments">,
): (RecordedRemark & { id: number })[] {
  const at = new Date().toISOString();
  return [
    ...comments.map((body, index) => ({ id: index + 1, number, by: TOKEN_OWNER, body, at })),
    ...state.remarks
      .map((remark, index) => ({ ...remark, id: 1000 + index }))
      .filter((remark) => remark.number === number),
  ];
}

export function lineOf({ on }: RecordedRemark) {
  return typeof on === "object" ? on : undefined;
}

/** Replies with the token. False when there is no such remark. */
export function replyTo(state: ForgeState, pull: RecordedPullRequest, id: number, body: string): boolean {
  const asked = remarksOn(state, pull).find((remark) => remark.id === id);
  const at = new Date().toISOString();
  if (asked)
    state.remarks.push({ number: pull.number, by: TOKEN_OWNER, body, at, on: asked.on, replyTo: id });
  return asked !== undefined;
}

export type NumberedJob = RecordedJob & { id: number };

export function jobsOn(state: ForgeState, commit: string): NumberedJob[] {
  return state.jobs
    .map((job, index) => ({ ...job, id: index + 1 }))
    .filter((job) => job.commit.startsWith(commit));
}

export function latestOf(jobs: NumberedJob[]): NumberedJob[] {
  return [...new Map(jobs.map((job) => [job.name, job])).values()];
}
