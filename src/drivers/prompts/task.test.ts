import { expect, test } from "vitest";
import { stateAfter } from "../../../test/support/run-state.ts";
import { taskMessage } from "./task.ts";

const contextTokens = 200_000;

test("a continuation is told why the earlier run stopped, that it starts afresh, and to go point by point", () => {
  const earlier = stateAfter("Rename it", { type: "finishing", status: "failed", error: "Out of credit." });
  const start = { url: "/srv/widgets.git", baseBranch: "main", startBranch: "main", commit: "abc" };
  const state = stateAfter("- a.ts:2 — Keep an alias.", { type: "workspace_opened", ...start });

  expect(taskMessage({ ...state, contextTokens }, [earlier]).split("\n\n")).toEqual([
    "# You are continuing run run-1",
    "## What that run was asked\nRename it",
    "## Why it stopped\nThe run stopped before it finished. Out of credit.",
    expect.stringMatching(/^## Where you start\nThis run starts afresh from main/),
    expect.stringMatching(/^## Your task\n.*point by point/),
    "- a.ts:2 — Keep an alias.",
  ]);
});

test("a continuation is told the earlier run's files, follow-ups, steering, failed checks and refused push", () => {
  const outcome = {
    status: "done",
    summary: "Renamed.",
    assumptions: [],
    decisions: [],
    followUps: ["Fix the docs."],
  };
  const output = `${"ok\n".repeat(20_000)}not ok: names`;
  const earlier = stateAfter(
    "Rename it",
    { type: "steered", by: { id: "u", name: "Ada" }, text: "Keep the old name too." },
    {
      type: "wrote",
      id: "w",
      path: "a.ts",
      before: null,
      after: { hash: "h", mode: "100644" },
      hunks: [],
      findings: [],
    },
    { type: "check_started", id: "c", name: "test", afterWrite: "w" },
    { type: "check_finished", id: "c", name: "test", status: "failed", exitCode: 1, output },
    { type: "finishing", status: "succeeded", outcome, failedChecks: ["test"] },
    { type: "publish_failed", reason: "The hook declined: no ticket number." },
  );

  const message = taskMessage({ ...stateAfter("Go on"), contextTokens }, [earlier]);

  for (const told of ["- a.ts (added)", "- Fix the docs.", "- Keep the old name too.", "no ticket number."])
    expect(message).toContain(told);
  expect(message).toMatch(/Check test: failed \(exit code 1\)\.\n\[Cut\.[\s\S]*not ok: names\n/);
});
