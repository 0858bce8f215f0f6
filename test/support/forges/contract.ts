import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { beforeEach, expect, it } from "vitest";
import { connectForge, gitCredentials } from "../../../src/forges/connect.ts";
import type { Forge, NewPullRequest } from "../../../src/forges/forge.ts";
import type { ForgeKind } from "../../../src/protocol/forges.ts";
import type { Job, RecordedPullRequest, Remark } from "./state.ts";

interface Repository {
  url: string;
  forge: ForgeKind;
  apiUrl?: string;
  token?: string;
}

/** A fresh repository on the forge under test, seen from the forge's side. Its pages hold two items. */
export interface Subject {
  repository: Repository;
  /** Pushes a branch that is one commit ahead of `main`. */
  pushBranch(branch: string): Promise<void>;
  pullRequests(): Promise<RecordedPullRequest[]>;
  remark(number: number, remark: Remark): Promise<void>;
  /** Reports as CI would. */
  report(commit: string, job: Job): Promise<void>;
  merge(number: number): Promise<void>;
  close(number: number): Promise<void>;
  /** Resolves with a token that is now valid, and may only read. */
  readOnlyToken(): Promise<string>;
}

export const signal = new AbortController().signal;

export const PULL: NewPullRequest = {
  branch: "ridealong/agent-1a2b3c4d",
  baseBranch: "main",
  title: "Document the set-up",
  body: "Adds a page.",
  draft: false,
};

export function connect({ forge: kind, ...config }: Repository): Forge {
  const forge = connectForge({ kind, ...config });
  if (!forge) throw new Error("A plain git remote has no forge.");
  return forge;
}

/** What `git ls-remote` prints when it signs in with the repository's token. */
export async function listRefs({ url, forge, token }: Repository): Promise<string> {
  const credentials = gitCredentials({ kind: forge, url, token });
  const env = {
    PATH: process.env.PATH,
    GIT_TERMINAL_PROMPT: "0",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "http.extraHeader",
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${btoa(`${credentials?.username}:${credentials?.token}`)}`,
  };
  return (await promisify(execFile)("git", ["ls-remote", url], { env })).stdout;
}

/** What every forge does alike. Call it inside a `describe`. */
export function itKeepsTheForgeContract(createSubject: () => Promise<Subject>): void {
  let subject: Subject;
  let forge: Forge;

  beforeEach(async () => {
    subject = await createSubject();
    forge = connect(subject.repository);
    await subject.pushBranch(PULL.branch);
  });

  async function open(changes: Partial<NewPullRequest> = {}) {
    const opening = await forge.openPullRequest({ ...PULL, ...changes }, signal);
    if (!opening.opened) throw new Error(opening.reason.text);
    return opening.pullRequest;
  }

  it("opens a ready pull request and reads it back", async () => {
    const pull = await open();
    expect(pull).toEqual({ number: 1, url: expect.stringMatching(/^http:.*widgets.*\/1$/), draft: false });
    expect(await subject.pullRequests()).toMatchObject([{ ...PULL, state: "open" }]);
    expect(await forge.getPullRequest(1, signal)).toEqual({
      ...pull,
      state: "open",
      title: PULL.title,
      body: PULL.body,
      fromFork: false,
      branch: PULL.branch,
      baseBranch: "main",
      head: expect.stringMatching(/^[0-9a-f]{12,40}$/),
    });
  });

  it("opens a draft, which stays one when its body is replaced", async () => {
    expect(await open({ draft: true })).toMatchObject({ draft: true });
    await forge.setBody(1, "Stopped at the time limit.", signal);
    expect(await subject.pullRequests()).toMatchObject([
      { draft: true, title: expect.stringContaining(PULL.title), body: "Stopped at the time limit." },
    ]);
  });

  it("goes from draft to ready and back, however often it is asked, and changes nothing else", async () => {
    await open({ draft: true });
    for (const draft of [false, false, true, true, false]) {
      await forge.setDraft(1, draft, signal);
      const title = draft ? expect.stringMatching(`^(WIP: |Draft: )?${PULL.title}$`) : PULL.title;
      expect(await subject.pullRequests()).toMatchObject([{ ...PULL, title, draft }]);
    }
  });

  it("makes a draft of a pull request whose title is already as long as it may be", async () => {
    await open({ title: "a".repeat(400) });
    await forge.setDraft(1, true, signal);
    expect(await subject.pullRequests()).toMatchObject([{ draft: true }]);
  });

  it("rejects when a token that only reads asks for a draft", async () => {
    await open();
    const reader = connect({ ...subject.repository, token: await subject.readOnlyToken() });
    await expect(reader.setDraft(1, true, signal)).rejects.toMatchObject({
      said: { code: expect.stringMatching(/^forge\.(token_too_weak|draft_refused)$/) },
    });
    expect(await subject.pullRequests()).toMatchObject([{ draft: false }]);
  });

  it("keeps a pull request ready when its title begins like a draft's", async () => {
    expect(await open({ title: " WIP: Draft: [wip] (Draft)\nTidy up" })).toMatchObject({ draft: false });
    expect(await subject.pullRequests()).toMatchObject([{ title: "Tidy up", draft: false }]);
  });

  it("adopts the branch's pull request when asked again, even from a later page", async () => {
    const first = await open();
    for (const branch of ["other/a", "other/b"]) {
      await subject.pushBranch(branch);
      await open({ branch });
    }
    expect(await open({ title: "Another title", draft: true })).toEqual(first);
    expect(await subject.pullRequests()).toMatchObject([PULL, { branch: "other/a" }, { branch: "other/b" }]);
  });

  it("adopts a pull request that points at another base", async () => {
    await subject.pushBranch("release");
    const first = await open({ baseBranch: "release" });
    expect(await open()).toEqual(first);
  });

  it("tells closed from merged, and adopts neither", async () => {
    await subject.close((await open()).number);
    await subject.merge((await open()).number);
    expect(await forge.getPullRequest(1, signal)).toMatchObject({ state: "closed" });
    expect(await forge.getPullRequest(2, signal)).toMatchObject({ state: "merged" });
  });

  it("cuts a long title and body between characters", async () => {
    await open({ title: "😀".repeat(400), body: "😀".repeat(600_000), draft: true });
    const [pull] = await subject.pullRequests();
    expect(pull?.title).toMatch(/^(WIP: |Draft: )?😀{100,}…$/u);
    expect(pull?.body.replaceAll("😀", "")).toBe("…");
    expect(pull?.draft).toBe(true);
  });

  it("delivers a long body in any script unchanged", async () => {
    const body = "漢a è😀\n".repeat(5000).trim();
    await open({ body });
    expect((await forge.getPullRequest(1, signal)).body).toBe(body);
  });

  it("comments once for each key, on whichever page the comment is", async () => {
    await open();
    const keys = ["a", "b) -->", "c"];
    for (const key of [...keys, ...keys]) await forge.commentOnce(1, { key, body: `About ${key}` }, signal);
    const [pull] = await subject.pullRequests();
    expect(pull?.comments).toEqual(keys.map((key) => expect.stringContaining(`About ${key}`)));
  });

  it("lists what others said, wherever they said it, and not its own comments", async () => {
    await open();
    const path = `${PULL.branch}.md`;
    const before = new Date(Date.now() - 1000).toISOString();
    await forge.commentOnce(1, { key: "own", body: "Unfinished." }, signal);
    await subject.remark(1, { by: "reader", body: "In the conversation" });
    await subject.remark(1, { by: "reviewer", body: "In a review", on: "review" });
    await subject.remark(1, { by: "reviewer", body: "On a line", on: { path, line: 1 } });
    await subject.remark(1, {
      by: "reviewer",
      body: "On an old line",
      on: { path: "README.md", line: 1, removed: true },
    });
    await subject.remark(1, { by: "reviewer", body: "Not sent yet", on: { path, line: 1 }, pending: true });

    const comments = await forge.listReviewComments(1, signal);

    expect(
      Object.fromEntries(comments.map(({ body, author, place }) => [body, [author.name, place]])),
    ).toEqual({
      "In the conversation": ["reader", undefined],
      "In a review": ["reviewer", undefined],
      "On a line": ["reviewer", { path, line: 1, removed: false }],
      "On an old line": ["reviewer", { path: "README.md", line: 1, removed: true }],
    });
    expect(new Set(comments.map(({ id }) => id)).size).toBe(4);
    expect(comments.filter(({ postedAt }) => postedAt < before)).toEqual([]);
  });

  it("tells who may push from who may only read, and from an account that is gone", async () => {
    await open();
    for (const by of ["reviewer", "reader"] as const) await subject.remark(1, { by, body: "Hello" });
    const authors = (await forge.listReviewComments(1, signal)).map(({ author }) => author);
    const verdicts = [...authors, { id: "404", name: "gone" }].map((author) =>
      forge.isWriter(author, signal),
    );
    expect(await Promise.all(verdicts)).toEqual([true, false, false]);
  });

  it("gives the latest word from each CI job on the head commit", async () => {
    await open();
    const { head = "" } = await forge.getPullRequest(1, signal);
    expect(await forge.listCiJobs(head, signal)).toEqual([]);
    await subject.report(head, { name: "lint", state: "failure" });
    await subject.report(head, { name: "test", state: "pending" });
    await subject.report(head, { name: "build", state: "pending" });
    await subject.report(head, { name: "test", state: "failure", description: "2 tests failed" });
    await subject.report(head, { name: "lint", state: "success" });

    const jobs = await forge.listCiJobs(head, signal);

    expect(jobs.sort((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: "build", state: "pending" },
      { name: "lint", state: "settled" },
      { name: "test", state: "failed", detail: "2 tests failed", endedAt: expect.stringMatching(/Z$/) },
    ]);
  });

  it("lets git in with the same token", async () => {
    expect(await listRefs(subject.repository)).toContain(`refs/heads/${PULL.branch}`);
  });

  it("confirms access and creates nothing", async () => {
    await forge.checkAccess(signal);
    expect(await subject.pullRequests()).toEqual([]);
  });

  it("says which scope a token that only reads is missing", async () => {
    const reader = connect({ ...subject.repository, token: await subject.readOnlyToken() });
    const problem = { kind: "forbidden", message: expect.stringMatching(/The token needs .*scope/) };
    await expect(reader.checkAccess(signal)).rejects.toMatchObject(problem);
    await expect(reader.openPullRequest(PULL, signal)).rejects.toMatchObject(problem);
  });

  it("says that a wrong token is wrong, without showing it", async () => {
    const stranger = connect({ ...subject.repository, token: "CANARY123" });
    const problem = await stranger.openPullRequest(PULL, signal).catch((error) => error);
    expect(problem).toMatchObject({
      kind: "forbidden",
      message: expect.stringContaining("rejected the token"),
    });
    expect(problem.message).not.toContain("CANARY123");
  });

  it("asks for a token when there is none", async () => {
    const stranger = connect({ ...subject.repository, token: undefined });
    await expect(stranger.checkAccess(signal)).rejects.toThrow("needs a token");
    await expect(stranger.openPullRequest(PULL, signal)).rejects.toThrow("needs a token");
  });

  it("explains that a repository that is not found may be private", async () => {
    const elsewhere = connect({
      ...subject.repository,
      url: subject.repository.url.replace("widgets", "gadgets"),
    });
    await expect(elsewhere.openPullRequest(PULL, signal)).rejects.toMatchObject({
      kind: "not_found",
      message: expect.stringContaining("private repository"),
    });
  });

  it("rejects for a pull request that does not exist", async () => {
    await expect(forge.getPullRequest(99, signal)).rejects.toMatchObject({ kind: "not_found" });
  });
}
