import { expect, it } from "vitest";
import { fail } from "../support/model-server/turns.ts";
import { type Cast, startStage } from "./stage.ts";

it.each<Cast>([
  ["claude-code", "anthropic", "claude-sonnet-5-5"],
  ["codex", "openai", "gpt-6.1-sol"],
  ["opencode", "openai-compatible", "qwen-coder"],
])(
  "stops %s at the cost limit and when the provider's credit is spent, and keeps its work",
  async (...cast) => {
    const stage = await startStage(cast, { maxCostUsd: 1, prices: { input: 10, output: 1_000 } });
    const { model, repository, does, ends, post } = stage;
    const usage = { input: 10_000, output: 500 };

    await stage.start("Document the widgets");
    await does((hands) => ({ ...hands.create("first.md", "First."), usage }));
    const stopped = await ends((hands) => ({ ...hands.create("second.md", "Second."), usage }));

    expect(stopped).toMatchObject({
      status: "failed",
      errorCode: { code: "limit.cost" },
      usage: { input: 20_000, output: 1_000 },
      costUsd: 1.2,
      pullRequest: { draft: true },
    });
    expect(model.requests).toHaveLength(2);
    expect(repository.changedFiles("main", stopped.branch ?? "")).toEqual(["first.md", "second.md"]);

    // It asks again when the provider is busy or breaks off, and runs no call of the broken reply.
    await post("continue", { instructions: "Add a third." });
    await does(() => fail(529, "Overloaded"));
    await does((hands) => ({ ...hands.create("broken.md", "Broken."), breakOff: "error_frame" }));
    await does((hands) => hands.shell("cat first.md second.md >third.md"));
    // Left to themselves, some agents end such a turn as if all were well.
    const refused = await ends(() => fail(402, "Your credit balance is too low."));

    expect(refused).toMatchObject({
      status: "failed",
      errorCode: { code: "model.quota_used_up" },
      pullRequest: { draft: true },
    });
    expect(repository.changedFiles("main", refused.branch ?? "")).toEqual([
      "first.md",
      "second.md",
      "third.md",
    ]);
    expect(repository.read(refused.branch ?? "", "third.md")).toBe("First.\nSecond.\n");
    expect(stage.processes()).toEqual([]);
  },
);
