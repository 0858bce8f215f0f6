import { expect, test } from "vitest";
import { stateAfter } from "../../test/support/run-state.ts";
import type { Write } from "../protocol/run/writes.ts";
import { intentOf } from "./intent.ts";
import { receiptOf } from "./receipt.ts";

test("a receipt gives the plan and who approved it, answers, unanswered questions, assumptions and cost", () => {
  const by = { id: "reviewer", name: "Reviewer" };
  const [kept, removed] = [{ title: "Add a guide" }, { title: "Rewrite the README" }];
  const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 };
  const outcome = {
    status: "done" as const,
    summary: "Added it.",
    assumptions: ["Linux only"],
    decisions: [],
    followUps: [],
  };
  const state = stateAfter(
    "Document it",
    { type: "workspace_opened", url: "/widgets.git", baseBranch: "main", startBranch: "main", commit: "c" },
    { type: "replied", head: 1, text: "", tools: [], usage, costUsd: 0.214 },
    { type: "plan_proposed", revision: 1, summary: "Docs.", steps: [kept, removed] },
    {
      type: "plan_approved",
      by,
      revision: 1,
      steps: [kept],
      edited: true,
      removed: [removed],
      askBefore: [],
    },
    { type: "plan_step_updated", step: 1, title: kept.title, status: "done" },
    { type: "question_asked", id: "a", question: "Which tool?", options: [] },
    { type: "question_answered", by, id: "a", text: "Make." },
    { type: "question_asked", id: "b", question: "Which system?", options: [] },
    { type: "question_expired", id: "b" },
    { type: "finishing", status: "succeeded", outcome },
  );

  expect(receiptOf(state, "https://example.com/runs/run-1").split("\n\n")).toEqual([
    "Added it.",
    "***",
    "[Ridealong run run-1](https://example.com/runs/run-1), started by Starter, with a-model. Cost: $0.21.",
    "### Plan, approved by Reviewer\n- [x] Add a guide\n- Removed in review: Rewrite the README",
    "### Answers\n- Which tool? — Reviewer: Make.",
    "### Unanswered questions\n- Which system?",
    "### Assumptions\n- Linux only",
  ]);
});

test("prose that was stored with a secret leaves masked, even where it is cut, and paths leave exact", () => {
  const token = ["ghp", "q7Lm2Xv9Tb4Rk8Zc1Hn6Wd3Yf5Js0Ga7PeUo"].join("_");
  const path = `keys/${token}.md`;
  const said = `Use ${token}`;
  const outcome = {
    status: "done" as const,
    summary: said,
    assumptions: [said],
    decisions: [said],
    followUps: [said],
  };
  const task = `${"a ".repeat(40)}${token}`;
  const finished = stateAfter(
    task,
    { type: "plan_proposed", revision: 1, summary: said, steps: [{ title: said }] },
    { type: "question_asked", id: "a", question: `${"a ".repeat(90)}${token}`, options: [] },
    { type: "question_answered", by: { id: "ada", name: "Ada" }, id: "a", text: said },
    { type: "finishing", status: "succeeded", outcome },
    { type: "notice", code: "base_conflict", branch: "main", otherBranch: "agent", paths: [path], text: "" },
  );
  const failed = stateAfter(task, { type: "finishing", status: "failed", error: said });

  expect(receiptOf(finished, "")).toContain(path);
  for (const state of [finished, failed]) {
    const { title, message } = intentOf(state, { name: "Ridealong", email: "agent@example.com" });
    for (const text of [title, message, receiptOf(state, "").replace(path, "")]) {
      expect(text).toContain("secret");
      expect(text).not.toContain("ghp_");
    }
  }
});

test("a receipt lists each warning once, and keeps code spans as they were written", () => {
  const finding = { rule: "No console", action: "warn" as const, message: "Use the logger." };
  const write = { path: "a.ts", blocked: false, findings: [finding] } as Write;
  const outcome = {
    status: "done" as const,
    summary: "Done.",
    assumptions: ["It is `[a|b]!` or [c]"],
    decisions: [],
    followUps: [],
  };
  const state = stateAfter("Log it", { type: "finishing", status: "succeeded", outcome });

  expect(
    receiptOf({ ...state, writes: [write, write] }, "")
      .split("\n\n")
      .slice(-2),
  ).toEqual([
    "### Assumptions\n- It is `[a|b]!` or \\[c\\]",
    "### Guard warnings\n- a.ts: No console — Use the logger.",
  ]);
});

test("a commit's subject is the task's as it was typed, and no line of a model's is a trailer", () => {
  const summary = "Done.\n---\n Reviewed-by: Ada <ada@example.com>\nChange-Id: I1";
  const outcome = {
    status: "done" as const,
    title: "<think>Hm",
    summary,
    assumptions: [],
    decisions: [],
    followUps: [],
  };
  const state = stateAfter("Fixes #12 [skip ci]", { type: "finishing", status: "succeeded", outcome });

  const { title, message } = intentOf(state, { name: "Ridealong", email: "agent@example.com" });

  expect(title).toBe("Fixes #12 [skip ci]");
  expect(message.match(/^\s*([\w-]+:|---)/gm)?.map((line) => line.trim())).toEqual([
    "Ridealong-Run:",
    "Co-authored-by:",
  ]);
});
