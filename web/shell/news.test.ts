import { expect, test } from "vitest";
import { newsBetween, type WatchedRun } from "./news.ts";

const running: WatchedRun = { id: "a", title: "Task", status: "running", createdAt: "2" };
const asking = (since: string): WatchedRun => ({
  ...running,
  status: "waiting",
  needsYou: { reason: "question", since },
});
const ended: WatchedRun = { ...running, status: "succeeded" };
const unpublished: WatchedRun = { ...ended, needsYou: { reason: "not_published", since: "3" } };

test.each([
  ["begins to wait", [running], asking("3")],
  ["waits again", [asking("3")], asking("4")],
  ["ends", [running], ended],
  ["ends while it waits", [asking("3")], ended],
  ["fails to publish", [ended], unpublished],
  ["begins and ends between two looks", [running], { ...ended, id: "b", createdAt: "3" }],
])("a run that %s is news", (_what, before, run) => {
  expect(newsBetween(before, [run])).toEqual([run]);
});

test.each([
  ["still waits", [asking("3")], asking("3")],
  ["goes on", [asking("3")], running],
  ["had already ended", [ended], ended],
  ["is published at the second try", [unpublished], ended],
  ["ended long ago and comes into view", [running], { ...ended, id: "b", createdAt: "1" }],
])("a run that %s is not", (_what, before, run) => {
  expect(newsBetween(before, [run])).toEqual([]);
});
