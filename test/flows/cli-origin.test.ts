import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request as forward } from "node:http";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { clientEnv, runCli } from "../support/cli.ts";
import { startForge } from "../support/forges/stand-in.ts";
import { addPullRequest } from "../support/forges/state.ts";
import { createRepository, git, tempDir } from "../support/git.ts";
import { serveGitOverHttp } from "../support/git-http.ts";
import { call, say } from "../support/model-server/turns.ts";
import { STARTER_FILES, startRidealong } from "../support/server.ts";

/** Git and the API on one host, as GitHub Enterprise has them. */
async function startEnterprise(repositoryPath: string) {
  const forge = await startForge("github", { repositoryPath });
  const root = tempDir();
  mkdirSync(join(root, "acme"));
  symlinkSync(repositoryPath, join(root, "acme/widgets.git"));
  const site = await serveGitOverHttp(root, { token: forge.token });
  site.intercept = (request, response) => {
    const { url = "", method, headers } = request;
    if (!url.startsWith("/api/")) return false;
    request.pipe(
      forward(new URL(url, forge.apiUrl), { method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode ?? 500, reply.headers)),
      ),
    );
    return true;
  };
  return { forge, site };
}

/** A clone whose origin is a stand-in forge, with a `gh` that, like the real one, can give a token for any host. */
async function inClone({ isSignedIn = true } = {}) {
  const server = await startRidealong();
  await server.createProfile();
  server.model.respond(({ step }) =>
    step === 0 ? call("write_file", { path: "a.md", content: "a\n" }) : say("Done."),
  );
  const origin = createRepository(STARTER_FILES);
  const { forge, site } = await startEnterprise(origin.path);
  const cwd = tempDir();
  git(cwd, "clone", origin.path, ".");
  git(cwd, "remote", "set-url", "origin", `${site.url}/acme/widgets.git`);

  const bin = tempDir();
  const script = `#!/bin/sh
case "$*" in
  "auth status --hostname=${isSignedIn ? new URL(site.url).host : "github.com"}") ;;
  "auth token --hostname="*) touch "${bin}/asked"; cat "${bin}/token" ;;
  *) exit 1 ;;
esac`;
  writeFileSync(join(bin, "gh"), script, { mode: 0o755 });
  const useToken = (token: string) => {
    forge.token = token;
    site.token = token;
    writeFileSync(join(bin, "token"), token);
  };
  useToken(forge.token);
  const env = { ...clientEnv(server), PATH: bin + delimiter + process.env.PATH };
  return {
    forge,
    site,
    origin,
    cwd,
    useToken,
    run: (...flags: string[]) => runCli(["run", "Add a file", ...flags], { cwd, env }),
    runWithoutTask: (...flags: string[]) => runCli(["run", ...flags], { cwd, env }),
    wasTokenRead: () => existsSync(join(bin, "asked")),
    isLocal: (stdout: string) =>
      git(cwd, "branch", "--list", stdout.trim()) === stdout.trim() && stdout !== "",
  };
}

it("opens a pull request on origin with --origin, and needs no flag after that", async () => {
  const { forge, origin, cwd, run } = await inClone();

  const first = await run("--origin");
  const second = await run();

  expect(first).toMatchObject({ code: 0, stdout: expect.stringMatching(/^http.*\/pull\/1\n$/) });
  expect(second).toMatchObject({ code: 0, stdout: expect.stringMatching(/\/pull\/2\n$/) });
  expect(origin.read(forge.pullRequests[0]?.branch ?? "", "a.md")).toBe("a\n");
  expect(first.stderr + readFileSync(join(cwd, ".git/config"))).not.toContain(forge.token);
});

it("starts from an issue, a pull request or a branch, whatever is checked out", async () => {
  const { forge, origin, cwd, run, runWithoutTask } = await inClone();
  const at = new Date().toISOString();
  forge.issues.push({ number: 1, title: "No file", body: "", by: "reader", at, state: "open", comments: [] });
  origin.commit("theirs", { "theirs.md": "New\n" });
  expect(await runWithoutTask()).toMatchObject({ code: 64, stderr: expect.stringContaining("give a task") });
  expect((await runWithoutTask("--issue", "1")).stderr).toContain("Link it with --origin");

  git(cwd, "switch", "-c", "unpushed");
  expect((await runWithoutTask("--issue", "#1", "--origin")).stderr).toContain("push it first");
  git(cwd, "switch", "--detach");
  const theirs = { title: "Theirs", body: "", branch: "theirs", baseBranch: "main", draft: false };
  await runWithoutTask("--pr", String(addPullRequest(forge, theirs).number));
  await run("--base", "theirs");

  expect(forge.pullRequests).toMatchObject([
    { baseBranch: "main", body: expect.stringMatching(/^Closes #1\n/) },
    theirs,
    { baseBranch: "theirs", title: "Address the review of pull request #3" },
    { baseBranch: "theirs" },
  ]);
});

it("takes gh's token again with --origin, once the stored one has expired", async () => {
  const { run, useToken } = await inClone();
  await run("--origin");
  useToken("the-renewed-token");

  expect((await run()).code).not.toBe(0);
  expect(await run("--origin")).toMatchObject({ code: 0, stdout: expect.stringMatching(/\/pull\/2\n$/) });
});

it("leaves gh's token alone until it is told to use it", async () => {
  const { run, wasTokenRead, isLocal } = await inClone();

  const { stdout, stderr } = await run();

  expect(stderr).toContain("add --origin");
  expect([wasTokenRead(), isLocal(stdout)]).toEqual([false, true]);
});

it("sends nothing to a host that gh is not signed in to", async () => {
  const { site, run, wasTokenRead, isLocal } = await inClone({ isSignedIn: false });

  const { stdout, stderr } = await run("--origin");

  expect(stderr).toContain("gh auth login");
  expect([wasTokenRead(), isLocal(stdout), site.requests]).toEqual([false, true, []]);
});

it("uses the local repository when origin lacks the last commit", async () => {
  const { cwd, run } = await inClone();
  git(cwd, "commit", "--allow-empty", "-m", "Not pushed");

  const { stdout, stderr } = await run("--origin");

  expect(stderr).toContain("Origin lacks your last commit on main");
  expect(git(cwd, "log", "-1", "--format=%s", `${stdout.trim()}^`)).toBe("Not pushed");
});

it("uses the local repository when the token cannot push", async () => {
  const { site, run, isLocal } = await inClone();
  site.readOnly = true;

  const { stdout, stderr } = await run("--origin");

  expect(stderr).toContain("Origin cannot be used.");
  expect(isLocal(stdout)).toBe(true);
});
