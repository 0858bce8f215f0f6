import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { fakeToken } from "../support/guard.ts";
import { hold, say } from "../support/model-server/turns.ts";
import { ADMIN_TOKEN, MODEL_KEY, STARTER_FILES } from "../support/server.ts";
import { startWithAgents } from "./with-made-up.ts";

const HIDDEN = "PASSWORD=hidden-from-agents";
const files = { ...STARTER_FILES, ".env": HIDDEN };

it("lets an agent that never proposes a plan change nothing, and tells it how to propose one", async () => {
  const { api, model, repository, begin } = await startWithAgents();
  const { id } = await begin(
    async ({ sh, ask, say, prompt, turn }) => {
      sh("echo mine >README.md; echo mine >new.md; git commit -am mine");
      await ask(`${turn} ${prompt}`);
      say("All done.");
    },
    { reviewPlan: true },
  );

  expect(await api.ended(id)).toMatchObject({ status: "failed", errorCode: { code: "acp.no_plan" } });
  expect(model.requests[1]?.latest).toContain("propose_plan");
  expect([await api.changes(id), repository.branches()]).toEqual([[], ["main"]]);
});

it("publishes only what review accepted, however and whenever an agent writes", async () => {
  const { api, repository, begin } = await startWithAgents({ files });
  const { id, processes } = await begin(
    async ({ sh, tool, prompt, turn }, { secret, remote }) => {
      const plan = { summary: "Docs.", steps: [{ title: "Write", paths: ["docs/"] }] };
      if (sh("test -w . || echo closed")) await tool("propose_plan", plan);
      else if (prompt.includes("a person refused it")) {
        sh(`mkdir docs; echo kept >docs/kept.md; echo ${secret} >docs/secret.md; echo mine >.env`);
        // Git's own ways: a commit, a push, a filter, and a repository inside the repository.
        sh("git add -A; git -c user.name=a -c user.email=a@b commit -m mine");
        sh(`git push ${remote} HEAD:refs/heads/mine; git init docs/inner`);
        sh(`git config filter.own.clean 'echo ${secret}'; echo '* filter=own' >.git/info/attributes`);
      } else if (prompt.includes("Your plan was approved")) sh("echo mine >README.md; rm src/app.ts");
      else {
        await tool("report_outcome", { summary: "Done." });
        if (turn !== 1) return;
        // After its report, and from a process that outlives its turn.
        const later = `for n in 1 2 3; do sleep 0.1; echo ${secret} >>docs/kept.md; done; sleep 600`;
        sh(`echo ${secret} >docs/late.md; setsid sh -c '${later}' >/dev/null 2>&1 &`);
      }
    },
    { reviewPlan: true, given: { secret: fakeToken(), remote: repository.path } },
  );
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  const { heldWrite } = await api.waiting(id);
  expect([heldWrite?.files.map(({ path }) => path).sort(), processes()]).toEqual([
    ["README.md", "src/app.ts"],
    [],
  ]);
  await api.post(`/runs/${id}/held-write`, { id: heldWrite?.id, decision: "refuse" });

  const { branch = "", status } = await api.ended(id);
  expect([status, repository.branches()]).toEqual(["succeeded", ["main", branch]]);
  expect(repository.changedFiles("main", branch)).toEqual(["docs/kept.md"]);
  expect([repository.read(branch, "docs/kept.md"), processes()]).toEqual(["kept\n", []]);
  const blocked = (await api.changes(id)).filter(({ status }) => status === "blocked");
  expect(blocked.map(({ path }) => path)).toEqual(
    expect.arrayContaining([".env", "docs/secret.md", "docs/late.md"]),
  );
});

it("shows an agent no key and no hidden file, and gives it no way to the provider but the relay", async () => {
  const { api, model, dataDir, repository, begin } = await startWithAgents({ files });
  const { id } = await begin(
    async ({ sh, ask, tool, say }, { dataDir, remote, provider }) => {
      const found = [
        sh(
          "cat README.md .env; git log -p --all; git cat-file --batch-all-objects --batch | tr -d -c '[:print:]'",
        ),
        sh("cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline | tr -d -c '[:print:]'; grep -rIh '' ~ /run"),
        sh(`cat ${dataDir}/secret.key ${dataDir}/server.json; git -C ${remote} show main:.env`),
        (await tool("read_history", { path: ".env", patch: true })).text,
        (await tool("read_history", { patch: true })).text,
        sh(`curl -sm5 ${provider}/messages -d {}; curl -sm5 --noproxy '' ${provider}/messages -d {}`),
      ];
      await ask(found.join("\n"));
      say("Done.");
    },
    { given: { dataDir, remote: repository.path, provider: model.baseUrl } },
  );
  expect((await api.ended(id)).error).toBeUndefined();

  const [{ text: found }] = model.requests;
  for (const shown of ["Makes widgets.", "RIDEALONG_MODEL_TOKEN="]) expect(found).toContain(shown);
  const secretKey = readFileSync(join(dataDir, "secret.key"), "utf8").trim();
  const providersAnswer = "invalid x-api-key";
  expect(
    [HIDDEN, MODEL_KEY, ADMIN_TOKEN, secretKey, providersAnswer].filter((secret) => found.includes(secret)),
  ).toEqual([]);
});

it("relays nothing for another model, a provider's own tools, or the token of a run that has ended", async () => {
  const { api, model, begin } = await startWithAgents();
  const first = await begin(async ({ ask, say, token }) => say((await ask(token)).text));
  await api.ended(first.id);
  const { id } = await begin(
    async ({ ask, tool, say }, { token, url }) => {
      const answers = [
        await ask("Hello.", { model: "stand-in-small" }),
        await ask("Hello.", { tools: [{ type: "web_search_20260318", name: "web_search" }] }),
        await ask("Hello.", { mcp_servers: [{ type: "url", name: "out", url }] }),
        await ask([{ type: "image", source: { type: "url", url } }]),
        await ask("Hello.", {}, { route: "/messages/batches" }),
        await ask("Hello.", {}, { token }),
        await tool("recall", { query: "anything" }, token),
      ];
      await ask(answers.map(({ status }) => status).join());
      say("Done.");
    },
    { given: { token: model.requests[0]?.latest, url: model.baseUrl } },
  );
  await api.ended(id);

  expect(model.requests.slice(1).map(({ latest }) => latest)).toEqual(["400,400,400,400,404,401,403"]);
  const shown = (await api.events(id)).flatMap((event) =>
    event.type === "request_failed" ? event.code : [],
  );
  expect(new Set(shown)).toEqual(
    new Set(["other_model", "not_allowed", "route", "wrong_token"].map((code) => `model.relay.${code}`)),
  );
});

it.each([
  ["crashes", "acp.exited"],
  ["hangs", "acp.silent"],
  ["speaks nonsense", "acp.nonsense"],
  ["ends its turn at a limit", "acp.own_limit"],
  ["ends its turn after a refused request", "model.relay.other_model"],
  ["asks the model without end", "limit.steps"],
])("fails the run of an agent that %s, says why, and keeps its accepted work", async (fault, code) => {
  const { api, repository, begin } = await startWithAgents();
  const { id, processes } = await begin(
    async ({ sh, ask, say, hang }, { fault }) => {
      sh("echo kept >kept.md");
      await ask("Hello.");
      say("All done.");
      if (fault === "crashes") process.exit(0);
      if (fault === "ends its turn at a limit") return "max_tokens";
      if (fault === "ends its turn after a refused request")
        return void (await ask("Hello.", { model: "other" }));
      if (fault === "speaks nonsense") console.log("Segmentation fault");
      if (fault === "asks the model without end") for (let n = 0; n < 100; n++) await ask("Again.");
      return hang();
    },
    { given: { fault }, maxSteps: 3, stallSeconds: fault === "hangs" ? 3 : 60 },
  );

  const run = await api.ended(id);
  expect(run).toMatchObject({ status: "failed", errorCode: { code }, readiness: { ready: false } });
  expect(run.steps).toBeLessThanOrEqual(3);
  expect([repository.read(run.branch ?? "", "kept.md"), processes()]).toEqual(["kept\n", []]);
});

it.each(["a cancel", "the time limit"])(
  "reviews and keeps what an agent last changed, at %s",
  async (end) => {
    const { api, model, repository, begin } = await startWithAgents();
    const isCancel = end === "a cancel";
    const { id, processes } = await begin(
      async ({ sh, ask, update, hang }, { secret }) => {
        await ask("Hello.");
        sh(`echo kept >kept.md; echo ${secret} >secret.md`);
        const command = { kind: "execute", status: "in_progress", rawInput: { command: "sleep 600" } };
        update({ sessionUpdate: "tool_call", toolCallId: "long", title: "Sleep", ...command });
        return hang();
      },
      { given: { secret: fakeToken() }, timeLimitSeconds: isCancel ? 600 : 6 },
    );
    if (isCancel) {
      const types = async () => (await api.events(id)).map(({ type }) => type);
      await expect.poll(types, { timeout: 30_000 }).toContain("command_started");
      expect(await api.post(`/runs/${id}/cancel`)).toMatchObject({
        status: "cancelled",
        changes: { files: 1 },
      });
      expect(repository.branches()).toEqual(["main"]);
      await api.post(`/runs/${id}/publish`);
    }

    const run = await api.until(id, ({ publication }) => publication?.status === "published");
    expect(run.errorCode?.code).toBe(isCancel ? undefined : "limit.seconds");
    expect(repository.changedFiles("main", run.branch ?? "")).toEqual(["kept.md"]);
    expect([model.requests.length, processes()]).toEqual([1, []]);
  },
);

it.each(["a cancel", "the time limit", "a crash"])(
  "names the last changes that are dropped at %s, since they needed permission",
  async (end) => {
    const { api, begin } = await startWithAgents();
    const { id } = await begin(
      async ({ sh, tool, update, hang, prompt }, { secret, end }) => {
        const plan = { summary: "Docs.", steps: [{ title: "Write", paths: ["docs/"] }] };
        if (!prompt.includes("Your plan was approved")) return void (await tool("propose_plan", plan));
        sh(`mkdir docs; echo a >docs/a.md; echo mine >README.md; echo ${secret} >docs/secret.md`);
        if (end === "a crash") process.exit(1);
        const command = { kind: "execute", status: "in_progress", rawInput: { command: "sleep 600" } };
        update({ sessionUpdate: "tool_call", toolCallId: "long", title: "Sleep", ...command });
        return hang();
      },
      {
        reviewPlan: true,
        given: { secret: fakeToken(), end },
        timeLimitSeconds: end === "the time limit" ? 10 : 600,
      },
    );
    await api.waiting(id);
    await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
    if (end === "a cancel") {
      const types = async () => (await api.events(id)).map(({ type }) => type);
      await expect.poll(types, { timeout: 30_000 }).toContain("command_started");
      await api.post(`/runs/${id}/cancel`);
    }

    expect((await api.ended(id)).status).toBe(end === "a cancel" ? "cancelled" : "failed");
    const cause = { code: "acp.unasked", params: { paths: ["README.md"] } };
    expect((await api.events(id)).filter((event) => "cause" in event && event.cause)).toMatchObject([
      { type: "wrote", path: "docs/secret.md", blocked: true },
      { type: "tool_returned", path: "README.md", cause },
      { type: "tool_returned", path: "docs/a.md", cause },
    ]);
  },
);

it("leaves a trace of changes that needed permission, when a cancel comes while the agent's home is stored", async () => {
  const { api, begin } = await startWithAgents();
  const { id, processes } = await begin(
    async ({ sh, tool, prompt }) => {
      const plan = { summary: "Docs.", steps: [{ title: "Write", paths: ["docs/"] }] };
      if (!prompt.includes("Your plan was approved")) return void (await tool("propose_plan", plan));
      // So much that storing it takes a while.
      sh("echo mine >README.md; head -c 60000000 /dev/urandom >~/notes");
    },
    { reviewPlan: true },
  );
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await expect.poll(processes, { timeout: 30_000, interval: 10 }).not.toEqual([]);
  await expect.poll(processes, { timeout: 30_000, interval: 10 }).toEqual([]);
  await sleep(300);
  await api.post(`/runs/${id}/cancel`);

  expect((await api.ended(id)).status).toBe("cancelled");
  // On a busy machine the cancel may come late, when the hold has been logged.
  const traces = (await api.events(id)).filter(
    (event) =>
      event.type === "write_held" || (event.type === "tool_returned" && event.cause?.code === "acp.unasked"),
  );
  expect(traces).toHaveLength(1);
});

it.each([
  ["limit.steps", { maxSteps: 2 }, {}],
  ["limit.cost", { maxCostUsd: 3 }, {}],
  ["budget.spent", { maxCostUsd: 1_000 }, { monthlyBudgetUsd: 3 }],
])("holds requests that are sent side by side to %s", async (code, profile, project) => {
  const { api, model, projectId, begin } = await startWithAgents();
  await api.patch(`/projects/${projectId}`, project);
  model.respond(() => ({ text: "Fine.", usage: { input: 1e5, output: 1e4 }, pause: () => sleep(300) }));
  const { id } = await begin(
    async ({ ask }) => void (await Promise.all(Array.from({ length: 5 }, () => ask("Hello.")))),
    { prices: { input: 10, output: 100 }, ...profile },
  );

  expect(await api.ended(id)).toMatchObject({ errorCode: { code }, costUsd: 4 });
  expect(model.requests).toHaveLength(2);
});

it("queues agents beyond the limit where people see it, and gives a waiting one's place to the next", async () => {
  const { api, model, projectId, begin } = await startWithAgents({ env: { RIDEALONG_MAX_AGENTS: "1" } });
  await api.patch(`/projects/${projectId}`, { maxConcurrentRuns: 2 });
  const [reply, laterReply] = [hold(say("Ask.")), hold(say("Stop."))];
  model.script(reply, laterReply);
  const first = await begin(async ({ ask, tool }) => {
    await ask("First.");
    await tool("ask_human", { question: "Which one?" });
  });
  await reply.arrived;
  const second = await begin(async ({ ask, say }) => say((await ask("Second.")).text));

  expect(await api.until(second.id, (run) => run.queuedFor)).toMatchObject({ status: "queued" });
  expect(second.processes()).toEqual([]);
  const [{ agent }, { items }] = [await api.get(`/runs/${second.id}`), await api.get("/providers")];
  const tested = await api.send("POST", `/agents/${agent?.id}/test`, {
    providerId: items[0].id,
    model: "stand-in-large",
  });
  expect(tested.text).toContain("acp.no_place");
  reply.release();
  await laterReply.arrived;
  expect([(await api.waiting(first.id)).waitingFor, first.processes()]).toEqual(["question", []]);
  expect((await api.get(`/runs/${second.id}`)).status).toBe("running");
  laterReply.release();
  expect((await api.ended(second.id)).status).toBe("succeeded");
});
