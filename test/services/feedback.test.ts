import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { feedbackOf } from "../support/feedback.ts";
import { accountOf } from "../support/forges/feedback/accounts.ts";
import { remarkOnGitea } from "../support/forges/feedback/gitea.ts";
import { failNextJob, WORKFLOW } from "../support/forges/gitea-runner.ts";
import type { Account } from "../support/forges/state.ts";
import { itWorksFromIssues, itWorksWithPullRequests, type TeamSubject } from "../support/forges/team-day.ts";
import { type Gitea, startGitea } from "../support/gitea.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { edit, finish, write } from "../support/steps.ts";

let gitea: Gitea;

beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

/** An open pull request from a project that has opted in, with a machine user's token. */
async function startWithPullRequest(permission: "write" | "admin" | "owner", files = {}) {
  const widgets = await gitea.createRepository({ ...STARTER_FILES, ...files });
  const { token } =
    permission === "owner"
      ? widgets.repository
      : await gitea.addCollaborator(widgets.path, "machine", permission);
  const ready = await startWithProject({ project: { repository: { ...widgets.repository, token } } });
  const feedback = feedbackOf(ready.api, ready.projectId);
  await feedback.enable();
  ready.model.script(write("src/limit.ts", "const limit = 1;\n"), finish());
  await ready.run("Add a limit");
  await feedback.check();
  return { ...ready, widgets, feedback, remark: remarkOnGitea(gitea, widgets.path) };
}

it("turns a review comment into a second commit on the same pull request, once, across a restart", async () => {
  const { api, widgets, feedback, model, remark, restart } = await startWithPullRequest("admin");
  model.script(
    write("docs/limit.md", "The limit is 1.\n"),
    finish(),
    edit("src/limit.ts", "1;", "1; // See the docs."),
    finish(),
  );
  await restart(async () => {
    await remark(1, { by: "reader", body: "@ridealong Remove the limit." });
    await remark(1, {
      by: "reviewer",
      body: "@ridealong Document this.",
      on: { path: "src/limit.ts", line: 1 },
    });
  });

  const [next] = await feedback.settle();
  await restart();

  expect(await feedback.check()).toEqual([next]);
  expect(next?.task).toBe(
    'Address the feedback on pull request #1\n\n- src/limit.ts:1 — "@ridealong Document this." (from reviewer)',
  );
  expect(await api.comments(next?.id ?? "")).toMatchObject([
    { lineText: "const limit = 1;", status: "addressed" },
  ]);
  expect(model.requests.at(-2)?.latest).toContain("still open");
  await expect.poll(() => widgets.commitsOf(1)).toHaveLength(2);
  expect(await widgets.pullRequests()).toMatchObject([{ branch: next?.branch }]);
  expect(await widgets.readFile(next?.branch ?? "", "docs/limit.md")).toBe("The limit is 1.\n");

  await widgets.merge(1, { deleteBranch: true });
  await feedback.check();
  expect((await feedback.read()).pullRequests).toEqual([]);
});

it("places a comment that was made on an older commit of the pull request", async () => {
  const { api, feedback, model, remark } = await startWithPullRequest("admin");
  const runId = (await feedback.read()).pullRequests[0]?.runId;
  await remark(1, { by: "reviewer", body: "@ridealong Why 1?", on: { path: "src/limit.ts", line: 1 } });
  model.script(write("src/limit.ts", "// Limits\nconst limit = 1;\n"), finish(), finish(), finish());
  await api.ended((await api.post(`/runs/${runId}/continue`, { instructions: "Add a heading" })).id);

  const [next] = await feedback.settle();

  expect(await api.comments(next?.id ?? "")).toMatchObject([
    { lineText: "const limit = 1;", place: { line: 2, outdated: false } },
  ]);
});

it("continues for a failed commit status", async () => {
  const { widgets, feedback, model } = await startWithPullRequest("write");
  const [commit] = await widgets.commitsOf(1);
  model.script(write("src/limit.test.ts"), finish());
  await widgets.report(commit?.sha ?? "", { name: "test", state: "failure", description: "No tests" });

  expect(await feedback.settle()).toMatchObject([
    { status: "succeeded", task: expect.stringContaining('"test" failed: "No tests"') },
  ]);
  expect(await feedback.check()).toHaveLength(1);
});

it.each([
  ["owner", /log of "test".*\n {2}> Compiling\n {2}> Signing in with (?!ghp_).*\n {2}> FAIL limit$/],
  ["admin", /failed: .*\n.*could be read: .*a user who owns the repository/],
] as const)(
  "continues for a job that failed in Gitea Actions, with as much of its log as an %s is served",
  async (role, told) => {
    const { widgets, feedback, model } = await startWithPullRequest(role, WORKFLOW);
    model.script(write("src/limit.test.ts"), finish());
    await failNextJob(gitea, widgets.path, [
      "Compiling",
      `Signing in with ghp_${"a1B2c3D4e5F6".repeat(3)}`,
      "FAIL limit",
    ]);

    const [next] = await feedback.settle();

    expect(next?.task).toMatch(told);
  },
);

it("acts on no mention whose author it cannot vouch for, and says what the token lacks", async () => {
  const { feedback, remark } = await startWithPullRequest("write");
  await remark(1, { by: "reviewer", body: "@ridealong Document this." });

  expect(await feedback.check()).toEqual([]);
  expect((await feedback.read()).pullRequests[0]?.lastError).toContain("administers the repository");
});

describe("a team's day", () => {
  async function createSubject(): Promise<TeamSubject> {
    const widgets = await gitea.createRepository(STARTER_FILES);
    const root = `/repos/${widgets.path}`;
    const { token } = await gitea.addCollaborator(widgets.path, "machine", "admin");
    const as = async (by: Account) =>
      (await gitea.addCollaborator(widgets.path, by, accountOf(by).writes ? "write" : "read")).api;
    const bodies = (comments: { body: string }[]) => comments.map(({ body }) => body);
    type Numbered = { number: number };
    return {
      ...widgets,
      repository: { ...widgets.repository, token },
      remark: remarkOnGitea(gitea, widgets.path),
      pushBranch: (branch) => widgets.addFiles(branch, { [`${branch}.md`]: "New\n" }, { from: "main" }),
      openIssue: async ({ by, ...issue }) =>
        (await (await as(by))<Numbered>("POST", `${root}/issues`, issue)).number,
      remarkOnIssue: async (number, by, body) =>
        void (await (
          await as(by)
        )("POST", `${root}/issues/${number}/comments`, { body })),
      issue: async (number) => ({
        ...(await gitea.api<{ state: string }>("GET", `${root}/issues/${number}`)),
        comments: bodies(await gitea.api("GET", `${root}/issues/${number}/comments`)),
      }),
      openPullRequest: async (head) =>
        (await gitea.api<Numbered>("POST", `${root}/pulls`, { title: "Theirs", head, base: "main" })).number,
      // Gitea's thread is whatever was said on one line.
      async lineThread(number) {
        const reviews = `${root}/pulls/${number}/reviews`;
        const comments: { body: string; path: string; position: number }[] = [];
        for (const { id } of await gitea.api<{ id: number }[]>("GET", reviews))
          comments.push(...(await gitea.api<typeof comments>("GET", `${reviews}/${id}/comments`)));
        return bodies(
          comments.filter(
            ({ path, position }) => path === comments[0]?.path && position === comments[0].position,
          ),
        );
      },
    };
  }
  itWorksFromIssues(createSubject);
  itWorksWithPullRequests(createSubject);
});
