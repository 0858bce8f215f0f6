import { once } from "node:events";
import { expect, it } from "vitest";
import { feedbackOf, startWithFeedback } from "../support/feedback.ts";
import { listenOnLoopback } from "../support/loopback.ts";
import { startWithProject } from "../support/server.ts";

it("is off until a project opts in, and refuses settings that cannot work", async () => {
  const { api, projectId } = await startWithProject();
  const { path, read } = feedbackOf(api, projectId);
  const refusal = async (body: object) => (await api.send("PUT", path, body)).text;

  expect(await refusal({ enabled: false, pollSeconds: 0 })).toContain("pollSeconds");
  expect(await refusal({ enabled: false, maxContinuations: 1.5 })).toContain("maxContinuations");
  expect(await refusal({ enabled: true })).toContain("plain git remote");
  expect((await api.send("GET", "/projects/none/feedback")).status).toBe(404);
  expect(await read()).toEqual({
    enabled: false,
    failedCi: true,
    maxContinuations: 3,
    pollSeconds: 60,
    pullRequests: [],
  });
});

it("finds a pull request that is opened after its run ended, and polls it unprompted", async () => {
  const { api, feedback, forge, openPullRequest, say, work } = await startWithFeedback();
  await feedback.enable({ pollSeconds: 1 });
  forge.failNext(403, { method: "POST" });
  const first = await openPullRequest();
  expect(first.publication?.status).toBe("failed");

  await api.post(`/runs/${first.id}/publish`);
  await expect.poll(feedback.read).toMatchObject({ pullRequests: [{ checkedAt: expect.any(String) }] });
  work();
  say("@ridealong Rename it.");

  await expect.poll(feedback.continuations).toMatchObject([{ parentRunId: first.id, status: "succeeded" }]);
});

it.each(["merged", "closed"] as const)("stops watching a pull request that is %s", async (state) => {
  const { feedback, forge, openPullRequest, say, restart } = await startWithFeedback();
  await openPullRequest();
  await feedback.check();
  for (const pull of forge.pullRequests) pull.state = state;
  say("@ridealong Rename it.");

  expect(await feedback.check()).toEqual([]);
  await restart();
  expect((await feedback.enable()).pullRequests).toEqual([]);
});

it("shows why a check failed, and loses no feedback to it", async () => {
  const { feedback, forge, openPullRequest, say, work } = await startWithFeedback();
  await openPullRequest();
  await feedback.check();
  const { token } = forge;
  forge.token = "rotated";
  say("@ridealong Rename it.");
  expect(await feedback.check()).toEqual([]);
  expect((await feedback.read()).pullRequests[0]?.lastError).toContain("rejected the token");

  work();
  forge.token = token;

  expect(await feedback.settle()).toHaveLength(1);
  expect((await feedback.read()).pullRequests[0]?.lastError).toBeUndefined();
});

it("does not take another repository's pull request of the same number for its own", async () => {
  const { feedback, forge, openPullRequest, say } = await startWithFeedback();
  await openPullRequest();
  await feedback.check();
  for (const pull of forge.pullRequests) pull.branch = "someone-elses";
  say("@ridealong Rename it.");

  expect(await feedback.check()).toEqual([]);
  expect((await feedback.read()).pullRequests[0]?.lastError).toContain("no longer linked");
});

/** Two projects with a pull request each, the first project's being number 1. */
async function startWithTwoProjects() {
  const ready = await startWithFeedback();
  const { api, forge, openPullRequest } = ready;
  const { id } = await api.post("/projects", { name: "Gadgets", repository: forge.repository });
  await openPullRequest();
  await openPullRequest({ projectId: id });
  return { ...ready, other: feedbackOf(api, id) };
}

it("is not held up by another project's forge that never answers", async () => {
  const { api, projectId, feedback, other, forge, say, work } = await startWithTwoProjects();
  const { server: silent, url: apiUrl } = await listenOnLoopback(() => {});
  await api.patch(`/projects/${projectId}`, { repository: { ...forge.repository, apiUrl } });
  await Promise.all([once(silent, "request"), feedback.enable()]);

  await other.check();
  work();
  say("@ridealong Rename it.", { number: 2 });

  expect(await other.settle()).toMatchObject([{ status: "succeeded" }]);
  expect((await feedback.read()).pullRequests[0]?.checkedAt).toBeUndefined();
});

it("asks nothing more for a project that is over its rate limit, even after a restart", async () => {
  const { feedback, other, forge, openPullRequest, restart } = await startWithTwoProjects();
  await openPullRequest();
  forge.requests.length = 0;
  forge.failNext(429, { headers: { "retry-after": "600" } });
  await feedback.enable();
  await expect.poll(async () => JSON.stringify(await feedback.read())).toContain("rate limit");

  await restart();
  await feedback.enable();
  await other.check();

  expect(forge.requests.filter(({ path }) => /\/pulls\/[13]\b/.test(path))).toHaveLength(1);
});

it("asks nothing for a project that has opted out", async () => {
  const { api, feedback, other, forge, openPullRequest } = await startWithTwoProjects();
  await openPullRequest();
  await feedback.check({ pollSeconds: 3_600 });
  const asked = () => forge.requests.splice(0).filter(({ path }) => /\/pulls\/[13]\b/.test(path));
  expect(asked()).not.toEqual([]);

  await api.put(feedback.path, { enabled: false });
  await other.check({ pollSeconds: 3_600 });

  expect(asked()).toEqual([]);
});
