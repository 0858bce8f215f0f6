import type { Account, ForgeState, RecordedJob, RecordedPullRequest, RecordedRemark } from "../state.ts";

export const ACCOUNTS = [
  { id: 1, name: "reviewer", writes: true, bot: false },
  { id: 2, name: "reader", writes: false, bot: false },
  { id: 3, name: "linter", writes: true, bot: true },
] as const;

/** The token is this person's, as it often is in a small team. */
const TOKEN_OWNER: Account = "reviewer";

export function accountOf(name: Account) {
  return ACCOUNTS.find((account) => account.name === name) ?? ACCOUNTS[0];
}

/** All that was said on a pull request, with the token or by others. */
export function remarksOn(
  state: ForgeState,
  { number, comments }: RecordedPullRequest,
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

export function jobsOn(state: ForgeState, commit: string): RecordedJob[] {
  return state.jobs.filter((job) => job.commit.startsWith(commit));
}

export function latestOf(jobs: RecordedJob[]): RecordedJob[] {
  return [...new Map(jobs.map((job) => [job.name, job])).values()];
}
