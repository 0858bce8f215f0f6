import { createRepository } from "../git.ts";
import type { Subject } from "./contract.ts";
import { lineOf, remarksOn } from "./feedback/accounts.ts";
import { closeIssues } from "./issues.ts";
import { type ForgeStandIn, type StandInKind, startForge } from "./stand-in.ts";
import { addPullRequest, nextNumber, type RecordedPullRequest } from "./state.ts";
import type { TeamSubject } from "./team-day.ts";

/** A stand-in with a fresh repository, for the length of one test. */
export async function standInSubject(
  kind: StandInKind,
): Promise<Subject & TeamSubject & { standIn: ForgeStandIn }> {
  const bare = createRepository({ "README.md": "# Widgets\n" });
  const standIn = await startForge(kind, { repositoryPath: bare.path });
  standIn.maxPageSize = 2;

  const endAs = (state: RecordedPullRequest["state"]) => async (number: number) => {
    for (const pull of standIn.pullRequests.filter((each) => each.number === number)) {
      pull.state = state;
      if (state === "merged" && pull.baseBranch === "main") closeIssues(standIn, pull.body);
    }
  };
  const issueOf = (number: number) => standIn.issues.find((issue) => issue.number === number);
  return {
    standIn,
    repository: standIn.repository,
    pushBranch: async (branch) => void bare.commit(branch, { [`${branch}.md`]: "New\n" }),
    pullRequests: async () => standIn.pullRequests,
    remark: async (number, remark) =>
      void standIn.remarks.push({ ...remark, number, at: new Date().toISOString() }),
    report: async (commit, job) => void standIn.jobs.push({ ...job, commit, at: new Date().toISOString() }),
    async openIssue(issue) {
      const number = nextNumber([...standIn.issues, ...standIn.pullRequests]);
      standIn.issues.push({ ...issue, number, at: new Date().toISOString(), state: "open", comments: [] });
      return number;
    },
    remarkOnIssue: async (number, by, body) =>
      void issueOf(number)?.comments.push({ by, body, at: new Date().toISOString() }),
    issue: async (number) => ({
      state: issueOf(number)?.state ?? "absent",
      comments: issueOf(number)?.comments.map(({ body }) => body) ?? [],
    }),
    openPullRequest: async (branch) =>
      addPullRequest(
        standIn,
        { title: "Theirs", body: "", branch, baseBranch: "main", draft: false },
        standIn.issues,
      ).number,
    async lineThread(number) {
      const remarks = remarksOn(standIn, { number, comments: [] });
      const first = remarks.find(lineOf);
      return remarks.filter(({ id, replyTo = id }) => replyTo === first?.id).map(({ body }) => body);
    },
    merge: endAs("merged"),
    close: endAs("closed"),
    async readOnlyToken() {
      standIn.tokenMayWrite = false;
      return standIn.token;
    },
  };
}
