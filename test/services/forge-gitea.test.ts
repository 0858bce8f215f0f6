import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { connect, itKeepsTheForgeContract, PULL, signal } from "../support/forges/contract.ts";
import { remarkOnGitea } from "../support/forges/feedback/gitea.ts";
import { type Gitea, startGitea } from "../support/gitea.ts";

let gitea: Gitea;

beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

async function createRepository() {
  const created = await gitea.createRepository({ "README.md": "# Widgets\n" });
  const pushBranch = (branch: string) =>
    created.addFiles(branch, { [`${branch}.md`]: "New\n" }, { from: "main" });
  return {
    ...created,
    pushBranch,
    remark: remarkOnGitea(gitea, created.path),
    readOnlyToken: () => gitea.createToken(["read:repository"]),
  };
}

describe("a real Gitea", () => {
  itKeepsTheForgeContract(createRepository);
});

describe("a real Gitea's own ways", () => {
  it("is found from the git address alone", async () => {
    const { url, forge, token } = (await createRepository()).repository;
    await expect(connect({ url, forge, token }).checkAccess(signal)).resolves.toBeUndefined();
  });

  it("gives a final no when pull requests are turned off", async () => {
    const { path, repository, pushBranch } = await createRepository();
    await pushBranch(PULL.branch);
    await gitea.api("PATCH", `/repos/${path}`, { has_pull_requests: false });
    expect(await connect(repository).openPullRequest(PULL, signal)).toEqual({
      opened: false,
      reason: expect.stringContaining("turned off"),
    });
  });

  it("follows a repository that was renamed", async () => {
    const { path, repository, pushBranch } = await createRepository();
    await pushBranch(PULL.branch);
    await gitea.api("PATCH", `/repos/${path}`, { name: "renamed" });
    const first = await connect(repository).openPullRequest(PULL, signal);
    expect(first).toMatchObject({ pullRequest: { url: expect.stringContaining("/acme/renamed/") } });
    expect(await connect(repository).openPullRequest(PULL, signal)).toEqual(first);
  });

  it("reads a pull request as merged once its branch is deleted", async () => {
    const widgets = await createRepository();
    const forge = connect(widgets.repository);
    await widgets.pushBranch(PULL.branch);
    await widgets.addFiles(PULL.branch, { "later.md": "Later\n" });
    await forge.openPullRequest(PULL, signal);
    expect((await widgets.commitsOf(1)).map(({ message }) => message.trim())).toEqual([
      `Add ${PULL.branch}.md`,
      "Add later.md",
    ]);

    await widgets.merge(1, { deleteBranch: true });
    expect(await widgets.branches()).toEqual(["main"]);
    expect(await widgets.readFile("main", "later.md")).toBe("Later\n");
    expect(await forge.getPullRequest(1, signal)).toMatchObject({ state: "merged" });
  });
});
