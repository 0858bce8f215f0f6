import { createRepository } from "../git.ts";
import type { Subject } from "./contract.ts";
import { type ForgeStandIn, type StandInKind, startForge } from "./stand-in.ts";
import type { RecordedPullRequest } from "./state.ts";

/** A stand-in with a fresh repository, for the length of one test. */
export async function standInSubject(kind: StandInKind): Promise<Subject & { standIn: ForgeStandIn }> {
  const bare = createRepository({ "README.md": "# Widgets\n" });
  const standIn = await startForge(kind, { repositoryPath: bare.path });
  standIn.maxPageSize = 2;

  const endAs = (state: RecordedPullRequest["state"]) => async (number: number) => {
    for (const pull of standIn.pullRequests) if (pull.number === number) pull.state = state;
  };
  return {
    standIn,
    repository: standIn.repository,
    pushBranch: async (branch) => void bare.commit(branch, { [`${branch}.md`]: "New\n" }),
    pullRequests: async () => standIn.pullRequests,
    remark: async (number, remark) =>
      void standIn.remarks.push({ ...remark, number, at: new Date().toISOString() }),
    report: async (commit, job) => void standIn.jobs.push({ ...job, commit, at: new Date().toISOString() }),
    merge: endAs("merged"),
    close: endAs("closed"),
    async readOnlyToken() {
      standIn.tokenMayWrite = false;
      return standIn.token;
    },
  };
}
