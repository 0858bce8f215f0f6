import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { createApiClient } from "../support/api-client.ts";
import { createRepository, tempDir } from "../support/git.ts";
import { installedAgent } from "../support/installed-agents.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { call, type Turn } from "../support/model-server/turns.ts";
import { addAgent } from "../support/outside-agents.ts";
import { finish, PLAN, propose, write } from "../support/steps.ts";

const TOKEN = "admin-token-for-tests-0123456789abcdef";
/** Large enough to be compared and masked on a thread, which loads files of its own from the package. */
const HELLO = "Hello\n".repeat(30_000);

/** An installed `ridealong`, with a home of its own. */
export function installedAt(bin: string) {
  const home = tempDir();
  const env = { PATH: process.env.PATH, HOME: home, RIDEALONG_ADMIN_TOKEN: TOKEN };
  function start(...args: string[]) {
    const child = spawn(bin, args, { cwd: home, env, stdio: ["ignore", "pipe", "pipe"] });
    const closed = once(child, "close");
    onTestFinished(async () => void (child.kill("SIGKILL") && (await closed)));
    return { stdout: child.stdout, stderr: text(child.stderr), closed };
  }
  async function run(...args: string[]) {
    const { stdout, stderr, closed } = start(...args);
    return { stdout: await text(stdout), stderr: await stderr, code: (await closed)[0] };
  }
  async function serve(): Promise<string> {
    const { stdout, stderr } = start("serve", "--port", "0");
    for await (const line of createInterface(stdout)) {
      const url = /running at (\S+),/.exec(line)?.[1];
      if (url) return url;
    }
    throw new Error(`It did not start: ${await stderr}`);
  }
  return { run, serve };
}

/** Serves the page, and takes runs through review to pushed branches: one by our agent, and one by Claude Code. */
export async function expectMainJob({ run, serve }: ReturnType<typeof installedAt>): Promise<void> {
  const url = await serve();
  const html = await (await fetch(url)).text();
  const assets = html.match(/\/assets\/[^"]+/g) ?? [];
  expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
  for (const asset of assets) {
    const { status, headers } = await fetch(url + asset, { headers: { "accept-encoding": "gzip, br" } });
    const encoding = asset.endsWith(".js") ? "br" : "gzip";
    expect([status, headers.get("content-encoding")], asset).toEqual([200, encoding]);
  }

  const model = await startModelServer();
  onTestFinished(model.close);
  const repository = createRepository({ "README.md": "# Widgets\n" });
  const api = createApiClient(() => url, TOKEN);
  const provider = await api.post("/providers", {
    name: "Stand-in",
    kind: "anthropic",
    baseUrl: model.baseUrl,
    apiKey: "key-for-tests",
  });
  const project = await api.post("/projects", { name: "Widgets", repository: { url: repository.path } });

  async function reviewed(profile: object, ...turns: Turn[]) {
    const settings = { providerId: provider.id, reviewPlan: true, ...profile };
    const profileId = (await api.post("/profiles", settings)).id;
    model.script(...turns);
    const { id } = await api.post("/runs", { projectId: project.id, profileId, task: "Say hello" });
    expect(await api.waiting(id)).toMatchObject({ waitingFor: "plan" });

    expect(await run("runs", "approve", id)).toMatchObject({ code: 0 });

    const ended = await api.ended(id);
    expect(ended).toMatchObject({ status: "succeeded" });
    return { id, branch: ended.branch ?? "" };
  }

  const ours = await reviewed(
    { name: "Ours", model: "stand-in-large" },
    propose(),
    write("hello.md", HELLO),
    finish(),
  );
  expect(repository.read(ours.branch, "hello.md")).toBe(HELLO);
  const wrote = (await api.events(ours.id)).find((event) => event.type === "wrote");
  const diff = await api.get(`/runs/${ours.id}/diff?writeId=${wrote?.id}`);
  expect(diff).toMatchObject({ omitted: "large_file" });

  const { agentId } = await addAgent(api, {
    kind: "claude-code",
    command: await installedAgent("claude-code"),
  });
  const theirs = await reviewed(
    { name: "Theirs", model: "claude-opus-5-5", agentId },
    call("mcp__ridealong__propose_plan", PLAN),
    call("Bash", { command: "echo Hello >hello.md; echo KEY=1 >.env" }),
    call("mcp__ridealong__report_outcome", { summary: "Said hello." }),
  );
  expect(await api.changes(theirs.id)).toContainEqual(
    expect.objectContaining({ path: ".env", status: "blocked" }),
  );
  expect(repository.changedFiles("main", theirs.branch)).toEqual(["hello.md"]);
  expect(repository.read(theirs.branch, "hello.md")).toBe("Hello\n");

  expect(model.rejections).toEqual([]);
  expect(await run("doctor")).toMatchObject({ code: 0, stdout: expect.stringContaining("✓ Installation") });
}
