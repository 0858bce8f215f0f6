import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { RepositoryInput } from "../src/protocol/settings.ts";
import { gitHub } from "../test/support/forges/github.ts";
import { type ForgeState, REPOSITORY, type Site } from "../test/support/forges/state.ts";
import type { History } from "./history.ts";
import type { Moments } from "./moments.ts";
import { askGit, commitsBetween, createRemote, readBranches, tipOf } from "./remote.ts";

export interface Forge {
  repository: RepositoryInput;
  read(): Pick<History, "pushes" | "branches" | "pullRequests">;
  close(): void;
}

/** The GitHub stand-in and real git. A push and a new pull request take effect first, and are answered later. */
export async function startForge(dir: string, moments: Moments): Promise<Forge> {
  const path = createRemote(dir);
  const pushes: History["pushes"] = [];
  const state: ForgeState = {
    token: "forge-token-for-chaos",
    tokenMayWrite: true,
    pullRequests: [],
    issues: [],
    remarks: [],
    jobs: [],
    quickActions: [],
    draftsSupported: true,
    pullRequestsEnabled: true,
    maxPageSize: 100,
  };
  const site: Site = {
    state,
    logOf: () => undefined,
    headOf: (branch) => tipOf(path, branch),
    hasBranch: (branch): branch is string => tipOf(path, branch) !== "",
    hasCommitsBetween: (base, branch) => commitsBetween(path, base, branch) > 0,
  };

  async function serveGit(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { type, body } = await askGit(path, request);
    const branch = /ok refs\/heads\/(\S+)/.exec(body.toString("latin1"))?.[1];
    if (branch) {
      pushes.push({ at: Date.now(), branch });
      await moments.reach("push", { branch });
    }
    response.writeHead(200, { "content-type": type }).end(body);
  }

  async function serveApi(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", headers } = request;
    const url = new URL(request.url ?? "/", origin);
    const route = url.pathname.replace(gitHub.apiPath + gitHub.repositoryRoute, "");
    const body = JSON.parse((await text(request)) || "{}");
    const reply =
      gitHub.answer({ method, url, route, headers, body }, site) ?? gitHub.error(404, "Not Found");
    if (reply.status === 201 && body.head) await moments.reach("pull_request", { branch: body.head });
    response
      .writeHead(reply.status, { "content-type": "application/json", ...reply.headers })
      .end(JSON.stringify(reply.body));
  }

  const server = createServer((request, response) => {
    const serve = request.url?.startsWith(gitHub.apiPath) ? serveApi : serveGit;
    serve(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    repository: {
      url: `${origin}/${REPOSITORY}.git`,
      forge: "github",
      apiUrl: origin + gitHub.apiPath,
      token: state.token,
    },
    read: () => ({ pushes, branches: readBranches(path), pullRequests: state.pullRequests }),
    close: () => server.close().closeAllConnections(),
  };
}
