import { expect, it } from "vitest";
import { startMcpServer } from "../support/mcp-server.ts";
import { writeId } from "../support/steps.ts";
import { INSTRUCTION } from "./repository.ts";
import { type Cast, callsIn, startStage } from "./stage.ts";

const GUIDE = { title: "Write the guide", paths: ["docs/"] };
const SETTINGS = { title: "Add the settings", paths: ["config/"] };
const README = { title: "Rewrite the README", paths: ["README.md"] };

it.each<Cast>([
  ["claude-code", "anthropic", "claude-opus-5-5"],
  ["codex", "openai", "gpt-6.1-sol"],
  ["opencode", "anthropic", "claude-opus-5-5"],
])("reviews %s from its plan to its pull request", async (...cast) => {
  const stage = await startStage(cast, { reviewPlan: true });
  const { api, model, forge, repository, projectId, does, waits, post, ours, id, statuses, processes } =
    stage;
  const rule = { name: "No shouting", type: "pattern", action: "block", forbid: ["LOUD"] };
  await api.put(`/projects/${projectId}/rules`, { rules: [rule] });
  const tracker = await startMcpServer({ tools: [{ name: "get_issue", reply: "The guide is missing." }] });
  const connector = await api.post("/connectors", { name: "tracker", url: tracker.url });

  const { text: briefing } = await stage.start("Document the widgets", { connectorIds: [connector.id] });
  for (const part of ["Document the widgets", INSTRUCTION, "No shouting"]) expect(briefing).toContain(part);
  expect(processes()).not.toEqual([]);

  // Before approval it changes nothing, with its own tool or with a command.
  const early = await does((hands) => hands.create("docs/early.md", "Early."));
  const earlyCommand = await does((hands) => hands.shell("echo early >README.md; cat README.md"));
  expect(earlyCommand).toContain("Makes widgets.");
  // An agent's word of its failed edit may come just after its next request.
  expect(early + earlyCommand).toContain("propose_plan");
  const plan = { summary: "Document them.", steps: [GUIDE, README] };
  expect(await waits(await ours("propose_plan", plan))).toMatchObject({ waitingFor: "plan" });
  expect([await statuses(), processes()]).toEqual([{}, []]);

  const approved = await post("plan/approve", { revision: 1, steps: [GUIDE, SETTINGS] });
  expect(approved.latest).toMatch(/Add the settings.*must not be done.*Rewrite the README/s);
  expect(callsIn(approved)).toHaveLength(3);
  expect(await does(await ours("tracker__get_issue", {}))).toContain("The guide is missing.");

  // The Guard blocks one file of two, and the agent finds that one undone.
  await does((hands) => hands.create("docs/guide.md", "Run make."));
  const both = "mkdir config; echo LOUD >config/loud.txt; echo quiet >config/quiet.txt";
  expect(await does((hands) => hands.shell(both))).toContain("No shouting");
  expect(await does((hands) => hands.shell("echo has $(ls config)"))).toContain("has quiet.txt");

  // The step that the reviewer removed is held.
  const { heldWrite } = await waits((hands) => hands.shell("echo Rewritten >README.md"));
  expect([heldWrite?.path, processes()]).toEqual(["README.md", []]);
  expect((await post("held-write", { id: heldWrite?.id, decision: "refuse" })).latest).toContain(
    "a person refused it",
  );
  expect(await does((hands) => hands.shell("cat README.md"))).toContain("Makes widgets.");

  // A comment and steering come while the model is writing its reply.
  const anchor = { writeId: await writeId(api, id(), "docs/guide.md"), side: "new", line: 1 };
  await api.post(`/runs/${id()}/comments`, { ...anchor, body: "Name the target." });
  await api.post(`/runs/${id()}/messages`, { text: "Keep it short." });
  expect(await does((hands) => hands.shell("true"))).toMatch(/Name the target\..*Keep it short\./s);
  await does((hands) => hands.replace("docs/guide.md", "Run make.", "Run make build."));
  expect(await api.comments(id())).toMatchObject([{ status: "addressed" }]);

  for (const step of [1, 2]) await does(await ours("update_plan", { step, status: "done" }));
  const run = await stage.ends(await ours("report_outcome", { summary: "Wrote the guide." }));

  const { branch = "", usage, costUsd } = run;
  expect(run).toMatchObject({
    status: "succeeded",
    readiness: { ready: true },
    steps: model.requests.length,
  });
  expect(costUsd).toBeCloseTo((usage.input + usage.output) / 1e6, 6);
  expect(usage.input).toBeGreaterThan(1_000 * run.steps);
  // A hook or a server of the repository's would have left a file.
  expect(repository.changedFiles("main", branch)).toEqual(["config/quiet.txt", "docs/guide.md"]);
  expect(repository.read(branch, "docs/guide.md")).toBe("Run make build.\n");
  expect(await statuses()).toMatchObject({ "config/loud.txt": "blocked" });
  expect([forge.pullRequests.length, processes()]).toEqual([1, []]);
  expect((await api.events(id())).filter(({ type }) => type === "request_failed")).toEqual([]);
});
