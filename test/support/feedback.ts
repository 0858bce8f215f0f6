import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { type Feedback, FeedbackSettings } from "../../src/protocol/api/feedback.ts";
import type { Run } from "../../src/protocol/api/run.ts";
import type { ApiClient } from "./api-client.ts";
import type { Job, RecordedJob, RecordedRemark } from "./forges/state.ts";
import { git } from "./git.ts";
import { finish, write } from "./steps.ts";
import { startWithForge } from "./with-forge.ts";

/** A project's feedback, seen through the API. */
export function feedbackOf(api: ApiClient, projectId: string) {
  const path = `/projects/${projectId}/feedback`;
  const read = (): Promise<Feedback> => api.get(path);
  // By default a check comes on each full minute, in the middle of whatever the test is doing.
  const enable = (settings: object = {}): Promise<Feedback> =>
    api.put(path, { enabled: true, pollSeconds: 3_600, ...settings });
  /** Those that feedback started, oldest first. */
  async function continuations(): Promise<Run[]> {
    const runs: Run[] = (await api.get(`/runs?projectId=${projectId}`)).items;
    return runs
      .filter(({ trigger }) => trigger?.kind === "feedback")
      .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  }
  async function saveAndAwaitCheck(settings: object): Promise<FeedbackSettings> {
    const asked = new Date().toISOString();
    const saved = await enable(settings);
    await expect
      .poll(async () => {
        const { pullRequests, issues = [] } = await read();
        return [pullRequests, issues].flat().filter(({ checkedAt = "" }) => checkedAt < asked);
      })
      .toEqual([]);
    return FeedbackSettings.parse(saved);
  }
  /** Has every pull request and the issues checked now, and gives the continuations that exist then. */
  async function check(settings: object = {}): Promise<Run[]> {
    const before = FeedbackSettings.parse(await read());
    const after = await saveAndAwaitCheck(settings);
    // The check that was seen may have been one that fell due just before the save, and so had the old settings.
    if (before.enabled && !isDeepStrictEqual(before, after)) await saveAndAwaitCheck(settings);
    return continuations();
  }
  /** Like `check`, once those continuations have ended. */
  const settle = async (settings?: object): Promise<Run[]> =>
    Promise.all((await check(settings)).map(({ id }) => api.ended(id)));
  return { path, read, enable, continuations, check, settle };
}

/** A project on a stand-in forge, with helpers that speak on its pull requests as people and CI would. */
export async function startWithFeedback(options?: Parameters<typeof startWithForge>[0]) {
  const ready = await startWithForge(options);
  const { api, projectId, forge, model, repository } = ready;
  let files = 0;
  const work = () => model.script(write(`file-${++files}.md`), finish());
  // An agent that is sent back to its comments only reports again.
  model.respond(() => finish());
  return {
    ...ready,
    feedback: feedbackOf(api, projectId),
    /** Scripts one run that changes a file. */
    work,
    openPullRequest(fields?: object): Promise<Run> {
      work();
      return ready.run("Add a file", fields);
    },
    say(body: string, remark: Partial<RecordedRemark> = {}) {
      forge.remarks.push({ number: 1, by: "reviewer", body, at: new Date().toISOString(), ...remark });
    },
    /** On the first pull request's head, unless a commit is given. */
    report(job: Job & Partial<RecordedJob>) {
      const commit = git(repository.path, "rev-parse", `refs/heads/${forge.pullRequests[0]?.branch}`);
      forge.jobs.push({ commit, at: new Date().toISOString(), ...job });
      return commit;
    },
  };
}
