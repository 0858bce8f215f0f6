import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job, RecordedPullRequest } from "./state.ts";

export type GiteaApi = <T = unknown>(method: string, path: string, body?: unknown) => Promise<T>;

export interface GiteaRepository {
  /** `owner/name`. */
  path: string;
  /** Ready for `POST /projects`. */
  repository: { url: string; forge: "gitea"; apiUrl: string; token: string };
  /** Oldest first, in the shape that the stand-ins use. */
  pullRequests(): Promise<RecordedPullRequest[]>;
  /** Oldest first. */
  commitsOf(
    number: number,
  ): Promise<{ sha: string; message: string; author: { name: string; email: string } }[]>;
  branches(): Promise<string[]>;
  readFile(ref: string, path: string): Promise<string>;
  /** Commits new files, as a person would. With `from`, the branch is created first. */
  addFiles(branch: string, files: Record<string, string>, options?: { from?: string }): Promise<void>;
  /** Sets a commit status. */
  report(commit: string, job: Job): Promise<void>;
  /** A squash merge. */
  merge(number: number, options?: { deleteBranch?: boolean }): Promise<void>;
  close(number: number): Promise<void>;
}

interface Pull {
  number: number;
  title: string;
  body: string;
  draft: boolean;
  merged: boolean;
  state: "open" | "closed";
  // `ref` stops naming a branch once that is deleted; `label` goes on.
  head: { label: string };
  base: { label: string };
}

interface Commit {
  sha: string;
  commit: { message: string; author: { name: string; email: string } };
}

export async function createGiteaRepository(
  api: GiteaApi,
  { url, token }: { url: string; token: string },
  files: Record<string, string>,
): Promise<GiteaRepository> {
  const settings = { name: `widgets-${randomUUID().slice(0, 8)}`, private: true, default_branch: "main" };
  const { full_name: path } = await api<{ full_name: string }>("POST", "/user/repos", settings);
  const root = `/repos/${path}`;

  async function list<T>(route: string, query = ""): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const batch = await api<T[] | null>("GET", `${root}${route}?page=${page}&limit=2${query}`);
      items.push(...(batch ?? []));
      if (batch?.length !== 2) return items;
    }
  }

  async function record({
    number,
    title,
    body,
    draft,
    merged,
    state,
    head,
    base,
  }: Pull): Promise<RecordedPullRequest> {
    const comments = await api<{ body: string }[]>("GET", `${root}/issues/${number}/comments`);
    return {
      number,
      title,
      body,
      draft,
      branch: head.label,
      baseBranch: base.label,
      state: merged ? "merged" : state,
      comments: comments.map((comment) => comment.body),
    };
  }

  const repository: GiteaRepository = {
    path,
    repository: { url: `${url}/${path}.git`, forge: "gitea", apiUrl: `${url}/api/v1`, token },
    async pullRequests() {
      const pulls = await list<Pull>("/pulls", "&state=all");
      return Promise.all(pulls.sort((a, b) => a.number - b.number).map(record));
    },
    async commitsOf(number) {
      const commits = await list<Commit>(`/pulls/${number}/commits`);
      return commits
        .reverse()
        .map(({ sha, commit }) => ({ sha, message: commit.message, author: commit.author }));
    },
    branches: async () => (await list<{ name: string }>("/branches")).map(({ name }) => name),
    async readFile(ref, file) {
      const route = `${root}/contents/${file.split("/").map(encodeURIComponent).join("/")}`;
      const { content } = await api<{ content: string }>("GET", `${route}?ref=${encodeURIComponent(ref)}`);
      return Buffer.from(content, "base64").toString();
    },
    async addFiles(branch, added, { from } = {}) {
      await api("POST", `${root}/contents`, {
        branch: from ?? branch,
        new_branch: branch,
        files: Object.entries(added).map(([file, text]) => ({
          operation: "create",
          path: file,
          content: Buffer.from(text).toString("base64"),
        })),
      });
    },
    async report(commit, { name, ...status }) {
      await api("POST", `${root}/statuses/${commit}`, { context: name, ...status });
    },
    async merge(number, { deleteBranch = false } = {}) {
      const request = { Do: "squash", delete_branch_after_merge: deleteBranch };
      for (let attempt = 1; ; attempt++) {
        try {
          await api("POST", `${root}/pulls/${number}/merge`, request);
          return;
        } catch (error) {
          // Gitea looks for conflicts in the background, and refuses to merge until it has.
          if (attempt === 150 || !/try again later/i.test(String(error))) throw error;
          await sleep(200);
        }
      }
    },
    async close(number) {
      await api("PATCH", `${root}/pulls/${number}`, { state: "closed" });
    },
  };
  await repository.addFiles("main", files);
  return repository;
}
