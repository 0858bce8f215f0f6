import { expect, it } from "vitest";
import { postgresEnv } from "../support/database.ts";
import { callsIn, startStage } from "./stage.ts";

it("resumes on one PostgreSQL worker the conversation that waited on another", async () => {
  const env = await postgresEnv();
  const stage = await startStage(["claude-code", "anthropic", "claude-opus-5-5"], {}, env);
  await stage.start("Document the widgets");
  await stage.does((hands) => hands.create("first.md", "First."));
  const { question } = await stage.waits(await stage.ours("ask_human", { question: "Which tone?" }));

  await stage.moveToAnotherMachine();
  const answered = await stage.post("answers", { questionId: question?.id, text: "A plain one." });
  expect([callsIn(answered), answered.latest]).toEqual([
    ["Write", "mcp__ridealong__ask_human"],
    expect.stringContaining("A plain one."),
  ]);
  await stage.does((hands) => hands.replace("first.md", "First.", "Plain."));
  const { status, branch = "" } = await stage.ends(await stage.ours("report_outcome", { summary: "Done." }));

  expect([status, stage.repository.read(branch, "first.md")]).toEqual(["succeeded", "Plain.\n"]);
});
