import { describe, expect, it } from "vitest";
import { startWithFeedback } from "../support/feedback.ts";
import { addPullRequest, type RecordedIssue } from "../support/forges/state.ts";
import { standInSubject } from "../support/forges/subject.ts";
import { itWorksFromIssues, itWorksWithPullRequests } from "../support/forges/team-day.ts";
import { git } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { finish, propose, write } from "../support/steps.ts";

const KEY = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const now = () => new Date().toISOString();

function anIssue(fields: Partial<RecordedIssue> = {}): RecordedIssue {
  return {
    number: 7,
    title: "No limit",
    body: "",
    by: "reader",
    at: now(),
    state: "open",
    comments: [],
    ...fields,
  };
}

describe.each(["github", "gitlab", "bitbucket"] as const)("on %s", (kind) => {
  if (kind !== "bitbucket") itWorksFromIssues(() => standInSubject(kind));
  itWorksWithPullRequests(() => standInSubject(kind));

  it("brings the masked end of a failed job's log, and takes no token to where that is kept", async () => {
    const { feedback, forge, openPullRequest, report, work } = await startWithFeedback({ forge: kind });
    await feedback.enable();
    await openPullRequest();
    const lines = [
      "the start",
      ...Array(30_000).fill("compiling"),
      `${KEY} ${forge.token}`,
      "\x1b[31m# FAIL limit\x1b[0m",
    ];
    report({ name: "lint", state: "success", checkRun: true, log: "all is well" });
    report({
      name: "test",
      state: "failure",
      checkRun: true,
      log: lines.map((line) => `${now()} ${line}\r\n`).join(""),
    });
    work();

    const [next] = await feedback.settle();

    expect(next?.task).toMatch(
      /log of "test".*\n {2}\[Earlier lines are cut.\]\n {2}> compiling\n[\s\S]*\n {2}> # FAIL limit$/,
    );
    expect(next?.task).not.toMatch(new RegExp(`${KEY}|${forge.token}|the start|all is well`));
    expect(forge.storageRequests.map(({ authorization }) => authorization)).toEqual([undefined]);
  });
});

it("names the cause when a run cannot start from what was given", async () => {
  const { api, forge, projectId, profileId, repository } = await startWithFeedback();
  const post = (fields: object) => api.post("/runs", { projectId, profileId, ...fields });
  const pull = { title: "Theirs", body: "", branch: "main", baseBranch: "main", draft: false };
  addPullRequest(forge, pull).fork = "someone/widgets";
  addPullRequest(forge, pull).state = "merged";
  forge.issues.push(anIssue());
  const { origin } = new URL(forge.apiUrl);
  const cases: [object, string][] = [
    [{}, "task: is missing"],
    [{ issue: 1 }, "#1 is a pull request, not an issue"],
    [{ issue: "other/widgets#7" }, "in another repository"],
    [{ issue: "https://forge.example/acme/widgets/issues/7" }, "in another repository"],
    [{ issue: `${origin}/group/acme/widgets/issues/7` }, "in another repository"],
    [{ issue: -7 }, "Give its number"],
    [{ issue: "7/../../pulls/1" }, "Give its number"],
    [{ pullRequest: 1 }, "comes from a fork"],
    [{ pullRequest: `${origin}/ACME/widgets/pull/2/files#top` }, "is merged or closed"],
    [{ pullRequest: 7 }, "has no pull request #7"],
    [{ pullRequest: `${origin}/acme/widgets/issues/7` }, "#7 is an issue"],
  ];
  for (const [fields, cause] of cases) await expect(post(fields)).rejects.toThrow(cause);

  forge.withheld = "issues";
  await expect(post({ issue: 7 })).rejects.toThrow("The token needs read and write access to Issues");
  forge.withheld = "repository";
  await expect(post({ issue: 7 })).rejects.toThrow("A private repository looks the same");
  await api.patch(`/projects/${projectId}`, { repository: { ...forge.repository, forge: "bitbucket" } });
  await expect(post({ issue: 7 })).rejects.toThrow("Bitbucket has no issues");
  await api.patch(`/projects/${projectId}`, {
    repository: { url: repository.path, forge: "git", apiUrl: null },
  });
  await expect(post({ issue: 7 })).rejects.toThrow("no repository on a forge");
  expect((await api.get("/runs")).items).toEqual([]);
});

it("says what it cut from a long issue, and shows no internal note, hidden file or secret", async () => {
  const { forge, model, repository, run } = await startWithFeedback({ forge: "gitlab" });
  const comments = Array.from({ length: 30 }, (_, at) => ({
    by: "reader" as const,
    at: now(),
    body: `Point ${at}. ${"x ".repeat(1_000)}`,
  }));
  forge.issues.push(
    anIssue({
      body: "y ".repeat(50_000),
      comments: [...comments, { by: "reviewer", at: now(), body: "For staff", internal: true }],
    }),
  );
  repository.commit("theirs", { ".env": "HOST=inside\n", "config.ts": `const key = "${KEY}";\n` });

  await run("Only the server's part", { issue: 7, baseBranch: "theirs" });

  const text = model.requests[0]?.text;
  expect(text).toMatch(
    /\[83999 more characters cut\]\n\n\[21 earlier comments left out.\][\s\S]*Point 29[\s\S]*config.ts \(added\)/,
  );
  expect(text).toContain("# Your task\n\nOnly the server's part");
  expect(text).not.toMatch(new RegExp(`For staff|HOST=|\\.env \\(added|${KEY}`));
});

it("posts no second answer when the reply to the first was lost, and answers the conversation in the conversation", async () => {
  const { api, feedback, forge, model, openPullRequest, say, restart } = await startWithFeedback();
  await feedback.enable();
  await openPullRequest();
  const on = { path: "file-1.md", line: 1 };
  say("Is this right?", { on });
  say("@ridealong Check it.", { on, replyTo: 1000 });
  say("@ridealong Why?");
  const held = hold(finish());
  model.script(held);
  const [next] = await feedback.check();
  await held.arrived;
  await feedback.check({ enabled: false });
  held.release();
  await api.ended(next?.id ?? "");

  forge.failNext(502, { method: "POST", afterActing: true });
  await feedback.check();
  expect((await feedback.read()).pullRequests[0]?.lastError).toContain("HTTP 502");
  await restart();
  await feedback.check();

  expect(forge.remarks.slice(3)).toMatchObject([
    { replyTo: 1000, body: expect.stringMatching(/Not addressed.*It pushed no commit/) },
  ]);
  expect(forge.pullRequests[0]?.comments.filter((body) => body.includes("> reviewer: "))).toHaveLength(1);
});

it("holds a mention on an issue while a run on it is live, and says when the token cannot comment", async () => {
  const { api, feedback, forge, model, profileId, projectId } = await startWithFeedback({
    profile: { reviewPlan: true },
  });
  const runs = async () => (await api.get(`/runs?projectId=${projectId}`)).items;
  const issue = anIssue({ by: "reviewer", body: "@ridealong From before.", at: "2020-01-01T00:00:00.000Z" });
  forge.issues.push(issue);
  await expect(feedback.enable({ issueProfileId: "gone" })).rejects.toThrow("profile");
  await feedback.check({ issueProfileId: profileId });

  issue.comments.push({ by: "linter", at: now(), body: "@ridealong From a bot." });
  forge.issues.push(anIssue({ number: 8, by: "reviewer", body: "@ridealong Add it." }));
  forge.tokenMayWrite = false;
  model.script(propose(), write("a.md"));
  await feedback.check({ issueProfileId: profileId });
  const [run] = await runs();
  await api.waiting(run.id);
  expect((await feedback.read()).issues?.lastError).toContain("access to Issues");

  forge.tokenMayWrite = true;
  forge.issues[1]?.comments.push({ by: "reviewer", at: now(), body: "@ridealong And more." });
  await feedback.check({ issueProfileId: profileId });
  expect(await runs()).toMatchObject([{ issue: { number: 8 }, title: "Resolve issue #8: No limit" }]);
  expect(forge.issues[1]?.comments[1]?.body).toContain("is waiting for a person");

  await api.post(`/runs/${run.id}/cancel`);
  await expect.poll(runs).toHaveLength(2);
});

it("keeps a mention pending until it can start a run, and continues what a person began on that issue", async () => {
  const { url, api, feedback, forge, profileId, projectId, openPullRequest } = await startWithFeedback();
  const issue = anIssue();
  forge.issues.push(issue);
  const first = await openPullRequest({ issue: 7 });
  const owner = await addPerson({ url, api }, { projectId, role: "owner", name: "Olga" });
  await owner.api.put(feedback.path, { enabled: true, pollSeconds: 1, issueProfileId: profileId });
  await api.delete(`/projects/${projectId}/members/${owner.id}`);

  issue.comments.push({ by: "reviewer", at: now(), body: "@ridealong And more." });
  await expect.poll(async () => (await feedback.read()).issues?.lastError).toContain("Olga");
  await feedback.check({ issueProfileId: profileId });

  expect((await api.get(`/runs/${first.id}`)).continuedIn).toHaveLength(1);
  expect((await feedback.read()).issues?.lastError).toBeUndefined();
});

it("starts from a confidential issue only where its merge request is as private", async () => {
  const { api, feedback, forge, profileId, start } = await startWithFeedback({ forge: "gitlab" });
  const settings = { issueProfileId: profileId };
  await feedback.check(settings);
  forge.visibility = "public";
  forge.issues.push(anIssue({ confidential: true, by: "reviewer", body: "@ridealong Close the hole." }));

  await expect(start("Fix it", { issue: 7 })).rejects.toThrow("is confidential");
  await feedback.check(settings);
  expect((await feedback.read()).issues?.lastError).toContain("is confidential");
  expect((await api.get("/runs")).items).toEqual([]);

  forge.visibility = undefined;
  await api.ended((await start("Fix it", { issue: 7 })).id);
});

it("does not show a login that a branch took out of its build settings", async () => {
  const { api, feedback, model, repository, run, say, work } = await startWithFeedback({
    files: { "gradle.properties": "nexusPassword=sesame\n" },
  });
  const cleaned = { "gradle.properties": "org.gradle.caching=true\n" };
  repository.commit("theirs", cleaned);
  work();
  await run("Review it", { baseBranch: "theirs" });
  await feedback.enable();
  work();
  repository.commit((await run()).branch ?? "", cleaned);
  say("@ridealong Why did this go?", {
    number: 2,
    on: { path: "gradle.properties", line: 1, removed: true },
  });
  const [next] = await feedback.settle();

  expect(JSON.stringify(await api.events(next?.id ?? ""))).not.toContain("sesame");
  expect(model.requests.filter(({ text }) => text.includes("sesame"))).toEqual([]);
});

it("names an update after the base that it merged, and does not tell the issue that nothing changed", async () => {
  const { api, feedback, forge, profileId, repository, work } = await startWithFeedback();
  const settings = { issueProfileId: profileId };
  await feedback.check(settings);
  forge.issues.push(anIssue({ by: "reviewer", body: "@ridealong Add it." }));
  work();
  await feedback.check(settings);
  const { id, branch = "" } = await api.ended((await api.get("/runs")).items[0].id);
  repository.commit("next", { "new.md": "New\n" });
  for (const pull of forge.pullRequests) pull.baseBranch = "next";

  const update = await api.ended((await api.post(`/runs/${id}/continue`, { updateBranch: true })).id);
  await feedback.check(settings);

  expect(git(repository.path, "log", "-1", "--format=%s", branch)).toBe(`Merge next into ${branch}`);
  expect(forge.issues[0]?.comments[0]?.body).toContain(`${update.id}) has finished. Pull request:`);
  expect((await api.get(`/runs?q=limit+%237+%23${update.pullRequest?.number}`)).items).toHaveLength(2);
});

it("still owes an answer that met an outage after the pull request was merged", async () => {
  const { api, feedback, forge, model, openPullRequest, say } = await startWithFeedback();
  await feedback.enable();
  await openPullRequest();
  say("@ridealong Check it.", { on: { path: "file-1.md", line: 1 } });
  const held = hold(finish());
  model.script(held);
  const [next] = await feedback.check();
  await held.arrived;
  await feedback.check({ enabled: false });
  held.release();
  await api.ended(next?.id ?? "");
  for (const pull of forge.pullRequests) pull.state = "merged";

  forge.failNext(502, { method: "POST" });
  await feedback.check();
  await feedback.check();

  expect(forge.remarks.slice(1)).toMatchObject([{ replyTo: 1000 }]);
  expect((await feedback.read()).pullRequests).toEqual([]);
});
