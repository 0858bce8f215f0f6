import { expect, it } from "vitest";
import { startForge } from "../support/forges/stand-in.ts";
import { fakeToken } from "../support/guard.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { fail, hold, say } from "../support/model-server/turns.ts";
import { openListener } from "../support/sandbox.ts";
import { STARTER_FILES } from "../support/server.ts";
import { writeId } from "../support/steps.ts";
import { startWithAgents } from "./with-made-up.ts";

const LOADS = { loadSession: true, mcpCapabilities: { http: true } };
const NO_SHOUTING = { name: "No shouting", type: "pattern", action: "block", forbid: ["LOUD"] };

it.each(["answers with an error", "exits"])(
  "steers an agent that %s when its request is dropped",
  async (fault) => {
    const { api, begin, holdReply, published } = await startWithAgents();
    const reply = holdReply();
    const { id } = await begin(
      async ({ sh, ask, say, prompt }, { fault }) => {
        if (prompt.includes("Keep it short.")) return void say(sh("echo Short. | tee short.md"));
        while ((await ask("Next.")).status === 200);
        if (fault === "exits") process.exit(1);
        throw new Error("The model cannot be reached.");
      },
      { given: { fault } },
    );
    await reply.arrived;
    await api.post(`/runs/${id}/messages`, { text: "Keep it short." });
    reply.release();

    expect(await published(id)).toEqual({ "short.md": "Short.\n" });
  },
);

it("pauses in mid-turn an agent that ignores a cancel, applies a suggestion, and loads its session", async () => {
  const { api, begin, holdReply, asked, published } = await startWithAgents();
  const reply = holdReply();
  const { id, processes } = await begin(
    async ({ sh, ask, say, hang, prompt, remembered }) => {
      if (remembered) {
        await ask([remembered.includes("Improve the widgets"), sh("cat a.md"), prompt].join());
        for (const digit of "0123456789".repeat(100)) say(digit);
        return;
      }
      sh("echo Mine. >a.md; mkdir empty");
      await ask("First.");
      sh("echo Before the pause. >empty/b.md");
      await ask("Never sent.");
      await hang();
    },
    { given: { can: LOADS } },
  );
  await reply.arrived;
  const anchor = { writeId: await writeId(api, id, "a.md"), side: "new", line: 1 };
  await api.post(`/runs/${id}/comments`, { ...anchor, body: "Better.", suggestion: "Theirs." });
  await api.post(`/runs/${id}/pause`);
  reply.release();
  expect([(await api.waiting(id)).waitingFor, processes()]).toEqual(["pause", []]);
  await api.post(`/runs/${id}/resume`);

  expect(await published(id)).toEqual({ "a.md": "Theirs.\n", "empty/b.md": "Before the pause.\n" });
  expect(asked()).toEqual(["First.", expect.stringMatching(/^true,Theirs\..*A person edited a\.md/s)]);
  const words = (await api.events(id)).flatMap((event) => (event.type === "said" ? event.text : []));
  expect(words).toEqual(["0123456789".repeat(100)]);
});

it("gives its tools over stdio, keeps a fixer's changes, and still knows of a failed check after a crash", async () => {
  const { api, begin, configure, holdReply, asked, published, restart } = await startWithAgents();
  const checks = [
    {
      name: "format",
      command: "sed -i s/untidy/tidy/ a.md; printf 'one\\342\\200\\250two'; false",
      fixer: true,
    },
    { name: "test", command: "cat b.md", required: true },
  ];
  await configure("checks", { checks });
  const reply = holdReply();
  const { id } = await begin(
    async ({ sh, ask, tool, prompt }) => {
      if (prompt.includes("These required checks fail")) {
        await ask(prompt);
        sh("echo b >b.md");
      } else {
        sh("echo untidy >a.md");
        const { text } = await tool("run_check", { name: "format" });
        sh(`echo ${/one.*two/s.test(text)} $(cat a.md) >seen.md`);
      }
      await tool("report_outcome", { summary: "Done." });
    },
    { given: { can: { loadSession: true } } },
  );
  await reply.arrived;
  await restart();

  expect(await published(id)).toEqual({ "a.md": "tidy\n", "b.md": "b\n", "seen.md": "true tidy\n" });
  expect(asked().at(-1)).toMatch(/part of the way through.*b\.md: No such file/s);
  expect((await api.events(id)).filter(({ type }) => type === "sent_back")).toHaveLength(1);
});

it("keeps connectors and hosts behind the gate, and takes a host or a file from a live agent", async () => {
  const { api, begin, configure, holdReply, asked, published } = await startWithAgents({
    files: { ...STARTER_FILES, ".gitignore": "made\n", "notes.txt": "Private." },
  });
  const registry = await openListener();
  const tracker = await startMcpServer({ tools: [{ name: "close_issue" }] });
  const connector = await api.post("/connectors", { name: "tracker", url: tracker.url });
  await configure("sandbox", { shell: true, allowedHosts: [registry.host], env: {} });
  await configure("checks", { setup: "echo Installed. >made", checks: [] });
  const { id } = await begin(
    async ({ sh, ask, tool, say, prompt, remembered }, { url }) => {
      const found = sh(`cat made notes.txt; curl -sfm5 --noproxy '' ${url}`);
      if (prompt.includes("made your folder anew")) return void say((await ask(found)).text);
      if (!remembered || prompt.includes("was approved")) await tool("tracker__close_issue", {});
      await ask(found);
      if (!remembered) await tool("propose_plan", { summary: "Close it.", steps: [{ title: "Close" }] });
      else {
        sh("echo a >a.md");
        await tool("update_plan", { step: 1, status: "done" });
        await ask("Never sent.");
      }
    },
    { reviewPlan: true, given: { can: LOADS, url: registry.url }, run: { connectorIds: [connector.id] } },
  );
  await api.waiting(id);
  expect(tracker.calls).toEqual([]);
  const approved = holdReply();
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await approved.arrived;
  await configure("sandbox", { shell: true, allowedHosts: [], env: {} });
  const hostless = holdReply();
  approved.release();
  await hostless.arrived;
  const rule = { name: "Notes", type: "protected_path", action: "block", files: ["notes.txt"], hidden: true };
  await configure("rules", { rules: [rule] });
  hostless.release();

  expect(await published(id)).toEqual({ "a.md": "a\n" });
  expect(asked()).toEqual([
    "Installed.\nPrivate.",
    "Installed.\nPrivate.from the registry",
    "Installed.\nPrivate.",
    "Installed.\ncat: notes.txt: No such file or directory\n",
  ]);
  expect(tracker.calls).toHaveLength(1);
});

it("tells an agent with no repository that its writes are undone, and gives it the one that it opens", async () => {
  const { api, repository, begin, asked, published } = await startWithAgents({
    project: { repository: undefined },
  });
  const forge = await startForge("github", { repositoryPath: repository.path });
  const gitUrl = forge.repository.url.replace("/acme/widgets.git", "");
  const connector = await api.post("/connectors", {
    name: "hub",
    url: (await startMcpServer({ tools: [{ name: "push_files" }] })).url,
    token: forge.token,
    forge: { kind: "github", gitUrl, apiUrl: forge.apiUrl },
  });
  const { id } = await begin(
    async ({ sh, ask, tool, say, prompt, remembered, turn }) => {
      if (remembered) {
        const { text } = await tool("hub__push_files", {});
        say((await ask(prompt + text + sh("ls; cp README.md copy.md"))).text);
      } else if (turn === 0) say(sh("echo Written. | tee early.md"));
      else if (prompt.includes("early.md was left out. No repository is open.")) {
        await tool("open_repository", { repository: "acme/widgets" });
        sh("echo Too soon. >README.md");
      }
    },
    { given: { can: LOADS }, run: { connectorIds: [connector.id] } },
  );

  expect(await published(id)).toEqual({ "copy.md": STARTER_FILES["README.md"] });
  expect(asked()).toEqual([
    expect.stringMatching(/made your folder anew.*Change files in your folder.*README\.md\nsrc\n$/s),
  ]);
});

it("refuses a held write that nobody answers, and tells of all that was undone with it, once", async () => {
  const { api, begin, configure, asked, published } = await startWithAgents({
    files: { ...STARTER_FILES, "docs/AGENTS.md": "Write plainly." },
  });
  await configure("rules", { rules: [NO_SHOUTING] });
  const { id } = await begin(
    async ({ sh, ask, tool, prompt }) => {
      if (prompt.includes("docs/link")) {
        await ask(prompt + sh("ls docs; cat README.md"));
        await tool("report_outcome", { summary: "Done." });
      } else if (prompt.includes("Write plainly."))
        sh("echo Mine. >README.md; ln -s a.md docs/link; echo LOUD >docs/loud.md");
      else if (prompt.includes("was approved")) sh("echo a >docs/a.md");
      else await tool("propose_plan", { summary: "Docs.", steps: [{ title: "Write", paths: ["docs/"] }] });
    },
    { reviewPlan: true, waitLimitSeconds: 3 },
  );
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });

  expect(await published(id)).toEqual({ "docs/a.md": "a\n" });
  // It cannot resume, so it is given the folder's guide again.
  expect(asked()).toEqual([
    expect.stringMatching(/docs\/link.*No shouting.*Write plainly.*AGENTS\.md\na\.md\n# Widgets/s),
  ]);
  const refusals = (await api.events(id)).flatMap((event) =>
    event.type === "tool_returned" ? (event.cause?.code ?? []) : [],
  );
  expect(refusals).toEqual(["capture.link", "permit.unanswered"]);
});

it("rewinds an agent twice, each time to the stop before", async () => {
  const { api, begin, holdReply, asked, published } = await startWithAgents();
  const { id } = await begin(
    async ({ sh, ask, tool, say, prompt, remembered }) => {
      const road = prompt.match(/(?<=Take road )\w/g)?.at(-1) ?? "z";
      sh(`echo ${road} >${road}.md`);
      await ask(`${remembered.match(/(?<=Take road )\w/g) ?? ""}|${sh("echo ?.md")}`);
      if (road === "c") say("Done.");
      else await tool("ask_human", { question: "Which road?" });
    },
    { given: { can: LOADS } },
  );
  const rewind = async (path: string, instructions: string) =>
    api.post(`/runs/${id}/rewind`, { writeId: await writeId(api, id, path), instructions });
  const { question } = await api.waiting(id);
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "Take road a" });
  await api.until(id, (run) => run.question && run.question.id !== question?.id);
  const reply = holdReply();
  await rewind("a.md", "Take road b");
  await reply.arrived;
  await rewind("b.md", "Take road c");

  expect(await published(id)).toEqual({ "c.md": "c\n", "z.md": "z\n" });
  expect(asked()).toEqual(["|z.md\n", "|a.md z.md\n", "|b.md z.md\n", "|c.md z.md\n"]);
});

it("stops an agent at the project's budget, and masks a key in all that it says and does", async () => {
  const { api, model, projectId, begin } = await startWithAgents();
  await api.patch(`/projects/${projectId}`, { monthlyBudgetUsd: 3 });
  model.respond(() => ({ text: "Fine.", usage: { input: 1e6, output: 1e6 } }));
  const key = fakeToken();
  const { id } = await begin(
    async ({ sh, ask, say, update }, { halves }) => {
      const key = halves.join("");
      await ask("First.");
      for (const half of halves) say(half);
      for (const kind of ["execute", "read", "search", "edit"]) {
        const about = { title: key, rawInput: { command: `echo ${key}` }, rawOutput: key };
        update({ sessionUpdate: "tool_call", toolCallId: kind, kind, status: "failed", ...about });
      }
      sh("echo a >a.md");
      while ((await ask("Next.")).status === 200);
    },
    { given: { halves: [key.slice(0, 11), key.slice(11)] }, prices: { input: 1, output: 1 } },
  );

  expect(await api.ended(id)).toMatchObject({ errorCode: { code: "budget.spent" }, costUsd: 4, steps: 2 });
  const events = await api.events(id);
  const more = events.flatMap((event) => {
    if (event.type === "command_finished") return `outputs/${event.id}`;
    return event.type === "tool_returned" ? `calls/${event.call.reply}/${event.call.index}` : [];
  });
  const replies = await Promise.all(more.map((path) => api.send("GET", `/runs/${id}/${path}`)));
  expect(replies.filter(({ status }) => status === 200).length).toBeGreaterThanOrEqual(3);
  expect(JSON.stringify([events, replies.map(({ text }) => text)])).not.toContain(key);
});

it.each([
  ["anthropic", "/messages", "length", "acp.cut_reply"],
  ["anthropic", "/messages", "refusal", "agent.refused"],
  ["openai-compatible", "/chat/completions", "length", "acp.cut_reply"],
] as const)("fails an agent that ends its turn when %s stops %s for %s", async (kind, route, stop, code) => {
  const { api, model, begin } = await startWithAgents({ kind });
  model.script({ text: "First I will", stop });
  const { id } = await begin(
    async ({ ask, say }, { route }) => {
      await ask("Go on.", {}, { route });
      say("First I will");
    },
    { given: { route } },
  );

  expect(await api.ended(id)).toMatchObject({ status: "failed", errorCode: { code } });
});

it("offers as a follow-up a comment that went only into a request that failed", async () => {
  const { api, model, begin } = await startWithAgents();
  const reply = hold(say("Fine."));
  model.script(reply, fail(402, "Out of credit."));
  const { id } = await begin(async ({ sh, ask, say }) => {
    sh("echo a >a.md");
    say(`Status ${(await ask("Next.")).status}.`);
  });
  await reply.arrived;
  const anchor = { writeId: await writeId(api, id, "a.md"), side: "new", line: 1 };
  await api.post(`/runs/${id}/comments`, { ...anchor, body: "Say more." });
  reply.release();

  expect((await api.ended(id)).error).toContain("Out of credit.");
  expect(await api.comments(id)).toMatchObject([{ status: "undelivered" }]);
});

it("does not call ready, or pass in its test, an agent that asks no model and changes nothing", async () => {
  const { api, begin } = await startWithAgents();
  const { id } = await begin(({ say }) => void say("Please log in first."));

  const { readiness, outcome, agent } = await api.ended(id);
  expect([readiness?.reasons, outcome?.summary]).toMatchObject([
    [{ code: "unfinished" }],
    "Please log in first.",
  ]);
  const [provider] = (await api.get("/providers")).items;
  const { text } = await api.send("POST", `/agents/${agent?.id}/test`, {
    providerId: provider.id,
    model: "stand-in-large",
  });
  expect(text).toMatch(/without asking the model.*Please log in first/);
});
