import { expect, it } from "vitest";
import type { FeedbackSource } from "../forges/forge.ts";
import { RateLimited } from "../forges/rate-limit.ts";
import { Refusal } from "../forges/refusal.ts";
import { FeedbackSettings } from "../protocol/api/feedback.ts";
import { pendingFeedback } from "./pending.ts";

const NOW = "2027-01-01T00:00:00.000Z";
const REFUSAL = new Refusal(
  { name: "Gitea", needs: "more", apiUrl: "", path: "acme/widgets", authorization: "token", secrets: [] },
  403,
  "",
);
const WATCH = {
  projectId: "project",
  key: "key",
  runId: "run",
  threadId: "thread",
  branch: "branch",
  number: 1,
  url: "",
  dueAt: NOW,
  continuations: 0,
  handled: [],
};

async function pendingWith(changes: Partial<FeedbackSource>) {
  const forge: FeedbackSource = {
    listReviewComments: async () =>
      ["writer", "reader", "stranger"].map((id) => ({
        id,
        author: { id, name: id },
        body: "@ridealong Rename it.",
        postedAt: NOW,
      })),
    isWriter: async ({ id }) => id === "writer",
    listCiJobs: async () => [{ name: "test", state: "failed" }],
    listFailedLogs: async () => [],
    ...changes,
  };
  const optIn = { ...FeedbackSettings.parse({ enabled: true }), since: NOW };
  const { points, ...rest } = await pendingFeedback(forge, WATCH, optIn, "abc", new AbortController().signal);
  return { ids: points.map(({ id }) => id), ...rest };
}

it("keeps a mention that cannot be verified pending, and lets CI and other mentions through", async () => {
  expect(
    await pendingWith({
      isWriter: async ({ id }) => (id === "stranger" ? Promise.reject(REFUSAL) : id === "writer"),
    }),
  ).toEqual({ ids: ["ci abc", "writer"], ignored: ["reader"], refusal: REFUSAL });
});

it.each([
  ["listCiJobs", ["writer"]],
  ["listReviewComments", ["ci abc"]],
])("lets the rest through when the forge refuses %s", async (question, ids) => {
  expect(await pendingWith({ [question]: () => Promise.reject(REFUSAL) })).toMatchObject({
    ids,
    refusal: REFUSAL,
  });
});

it("stops at a rate limit", async () => {
  const limit = new RateLimited("Gitea", 1);
  await expect(pendingWith({ isWriter: () => Promise.reject(limit) })).rejects.toBe(limit);
});
