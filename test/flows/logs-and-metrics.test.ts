import { expect, it, onTestFinished, vi } from "vitest";
import { spawnCli } from "../support/cli.ts";
import { withDatabase } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { hold } from "../support/model-server/turns.ts";
import { ADMIN_TOKEN, MODEL_KEY, startWithProject } from "../support/server.ts";
import { ask, finish, write } from "../support/steps.ts";

const METRICS_TOKEN = "metrics-token-for-tests-0123456789abcdef";

function scrape(url: string, token?: string) {
  return fetch(`${url}/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
}

async function samples(url: string): Promise<Record<string, number>> {
  const lines = (await (await scrape(url, METRICS_TOKEN)).text()).matchAll(/^(\w.*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, series, value]) => [series, Number(value)]));
}

it("logs each request and each milestone of a run, and no secret, query or words of a task", async () => {
  let text = "";
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation((chunk) => {
    text += chunk;
    return true;
  });
  onTestFinished(() => stderr.mockRestore());
  const { api, model, start, loginLink } = await startWithProject({ env: { RIDEALONG_LOG_LEVEL: "debug" } });
  const link = await loginLink();
  await fetch(link, { redirect: "manual" });
  model.script(write("a.md"), ask(), write("b.md"), finish());
  const { id, question, createdBy } = await api.waiting((await start("A private task")).id);
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "A private answer" });
  // It is logged after its commit, so the API may show the end first.
  await expect.poll(() => text).toContain("run ended");

  const lines = text.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const ofRun = lines.filter(({ runId, level }) => runId === id && level === "info");
  const milestones = ["created", "started", "waiting", "published", "ended"];
  expect(ofRun.map(({ msg }) => msg)).toEqual(milestones.map((word) => `run ${word}`));
  expect(ofRun.at(-1)).toMatchObject({ status: "succeeded", steps: 4 });
  const requestTo = (path: string) => lines.find((line) => line.path === path);
  expect(requestTo("/api/v1/runs")).toMatchObject({ level: "info", status: 201, userId: createdBy.id });
  expect(requestTo(`/api/v1/runs/${id}`)).toMatchObject({ level: "debug", method: "GET", status: 200 });
  expect(requestTo("/login")).toMatchObject({ status: 303 });
  for (const secret of [ADMIN_TOKEN, MODEL_KEY, new URL(link).searchParams.get("token"), "A private"])
    expect(text).not.toContain(secret);
});

it("serves metrics to the metrics token and to admins, with labels that do not grow", async () => {
  const { url, api, model, run, start } = await startWithProject({
    env: { RIDEALONG_METRICS_TOKEN: METRICS_TOKEN },
    profile: { prices: { input: 1_000, output: 2_000 } },
  });
  const usage = { input: 100, output: 10 };
  const slow = hold(ask());
  model.script({ ...write("a.md"), usage }, { ...finish(), usage }, slow);
  const { id, projectId } = await run();
  await start();
  await slow.arrived;
  await api.send("GET", "/no-such-route");

  const seen = await samples(url);

  expect(seen).toMatchObject({
    ridealong_database_up: 1,
    'ridealong_runs{status="succeeded"}': 1,
    'ridealong_runs{status="running"}': 1,
    'ridealong_runs{status="failed"}': 0,
    'ridealong_runs_ended_total{status="succeeded"}': 1,
    ridealong_runs_started_total: 2,
    ridealong_steps_total: 2,
    'ridealong_tokens_total{kind="input"}': 200,
    'ridealong_tokens_total{kind="output"}': 20,
    ridealong_cost_usd_total: expect.closeTo(0.24),
    'ridealong_writes_total{result="applied"}': 1,
    'ridealong_publications_total{result="published"}': 1,
    'ridealong_http_request_duration_seconds_count{method="POST",route="/api/v1/runs",status="201"}': 2,
    process_resident_memory_bytes: expect.any(Number),
  });
  expect(seen.ridealong_oldest_due_run_seconds).toBeGreaterThan(0);
  expect(Object.keys(seen).join()).toContain('route="/api/v1/runs/:id"');
  expect(Object.keys(seen).join()).not.toMatch(new RegExp(`${id}|${projectId}|no-such-route`));

  const { link } = await api.post("/users", { name: "Reviewer", email: "reviewer@example.com" });
  const password = { token: new URL(link.url).hash.slice(1), password: "a long enough password" };
  const cookie = (await api.send("POST", "/password-links/use", password)).headers.get("set-cookie") ?? "";
  const replies = [
    await scrape(url),
    await scrape(url, "wrong"),
    await fetch(`${url}/metrics`, { headers: { cookie: cookie.split(";")[0] ?? "" } }),
    await scrape(url, ADMIN_TOKEN),
    await api.send("GET", "/runs", undefined, { authorization: `Bearer ${METRICS_TOKEN}` }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 403, 200, 401]);
});

it("serves a worker's metrics on a port of their own", async () => {
  const dataDir = tempDir();
  const env = await withDatabase(dataDir, { RIDEALONG_METRICS_TOKEN: METRICS_TOKEN });
  const worker = spawnCli(["worker", "--metrics-port", "0", "--data-dir", dataDir], { env });
  const [, url = ""] = await worker.prints(/(http\S+)\/metrics/);

  expect(await samples(url)).toMatchObject({ ridealong_database_up: 1, ridealong_steps_total: 0 });
  expect((await scrape(url)).status).toBe(401);
  expect(await worker.kill()).toMatchObject({ code: 0 });
});
