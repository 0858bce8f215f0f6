import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { tempDir } from "../git.ts";
import { type GitHttpServer, serveGitOverHttp } from "../git-http.ts";
import { listenOnLoopback } from "../loopback.ts";
import { bitbucket } from "./bitbucket.ts";
import { gitHub } from "./github.ts";
import { gitLab } from "./gitlab.ts";
import { type Call, type ForgeState, type Personality, REPOSITORY, type Reply, type Site } from "./state.ts";

const PERSONALITIES = { github: gitHub, gitlab: gitLab, bitbucket };

export type StandInKind = keyof typeof PERSONALITIES;

interface Failure {
  /** Only requests with this method fail. */
  method?: string;
  times?: number;
  message?: string;
  headers?: Record<string, string>;
  /** Does the work before it fails, as a gateway that gives up waiting does. */
  afterActing?: boolean;
}

export interface ForgeStandIn extends ForgeState {
  apiUrl: string;
  /** Ready for `POST /projects`, with the current token. */
  readonly repository: { url: string; forge: StandInKind; apiUrl: string; token: string };
  /** Every request to the API. `path` includes the query. */
  requests: { method: string; path: string; headers: IncomingHttpHeaders; body: unknown }[];
  /** Every request to the other host, where logs are kept. */
  storageRequests: IncomingHttpHeaders[];
  /** While true, the API and git hang up on everyone. */
  outage: boolean;
  /** The forge's git side. */
  git: GitHttpServer;
  /** The next pull request is created, and the connection is cut before the reply. */
  dropNextCreateReply(): void;
  failNext(status: number, failure?: Failure): void;
  close(): Promise<void>;
}

/** A strict forge on loopback whose one repository, acme/widgets, is a real bare repository. Ends with the test. */
export async function startForge(
  kind: StandInKind,
  { repositoryPath }: { repositoryPath: string },
): Promise<ForgeStandIn> {
  const personality = PERSONALITIES[kind];
  const failures: (Failure & { status: number })[] = [];
  let dropsCreateReply = false;
  let token = `${kind}-token-for-tests`;
  const git = await serveRepository(repositoryPath, token);

  const server = await listenOnLoopback((request, response) => {
    serve(request, response).catch(() => response.destroy());
  });

  const storage = await listenOnLoopback(({ url = "", headers }, response) => {
    forge.storageRequests.push(headers);
    const log = forge.jobs[Number(/^\/(\d+)\?signed$/.exec(url)?.[1]) - 1]?.log;
    response.writeHead(log === undefined || headers.authorization ? 403 : 200).end(log);
  });

  const forge: ForgeStandIn = {
    apiUrl: server.url + personality.apiPath,
    get token() {
      return token;
    },
    set token(next) {
      token = next;
      // Git takes a Bitbucket API token without its email.
      git.token = next.slice(next.indexOf(":") + 1);
    },
    tokenMayWrite: true,
    pullRequests: [],
    issues: [],
    remarks: [],
    jobs: [],
    quickActions: [],
    draftsSupported: true,
    pullRequestsEnabled: true,
    maxPageSize: 100,
    requests: [],
    storageRequests: [],
    outage: false,
    git,
    get repository() {
      return { url: `${git.url}/${REPOSITORY}.git`, forge: kind, apiUrl: forge.apiUrl, token };
    },
    dropNextCreateReply() {
      dropsCreateReply = true;
    },
    failNext(status, failure = {}) {
      failures.push(...Array.from({ length: failure.times ?? 1 }, () => ({ status, ...failure })));
    },
    async close() {
      await Promise.all([server, storage, git].map((each) => each.close()));
    },
  };
  const site = siteOf(forge, repositoryPath, storage.url);
  git.intercept = (_, response) => {
    if (forge.outage) response.destroy();
    return forge.outage;
  };

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", url: path = "/", headers } = request;
    const sent = await text(request);
    const body = sent && headers["content-type"]?.startsWith("application/json") ? JSON.parse(sent) : {};
    forge.requests.push({ method, path, headers, body });
    if (forge.outage) return void response.destroy();

    const act = () => answer(personality, { method, url: new URL(path, server.url), headers, body }, site);
    const due = failures.findIndex((failure) => (failure.method ?? method) === method);
    const [failure] = due < 0 ? [] : failures.splice(due, 1);
    if (failure) {
      if (failure.afterActing) act();
      const error = personality.error(failure.status, failure.message ?? "Something went wrong");
      return send(response, { ...error, headers: failure.headers });
    }

    const before = forge.pullRequests.length;
    const reply = act();
    if (!dropsCreateReply || forge.pullRequests.length === before) return send(response, reply);
    dropsCreateReply = false;
    response.destroy();
  }

  return forge;
}

function serveRepository(repositoryPath: string, token: string): Promise<GitHttpServer> {
  const root = tempDir();
  const link = join(root, `${REPOSITORY}.git`);
  mkdirSync(dirname(link));
  symlinkSync(repositoryPath, link);
  return serveGitOverHttp(root, { token });
}

function answer(personality: Personality, call: Omit<Call, "route">, site: Site): Reply {
  const notFound = personality.error(404, "Not Found");
  const root = personality.apiPath + personality.repositoryRoute;
  // The repository is private, so a stranger is not told that it exists.
  if (!call.headers.authorization && !call.headers["private-token"]) return notFound;
  if (!personality.accepts(call.headers, site.state.token)) return personality.error(401, "Bad credentials");
  if (call.url.pathname === "/api/graphql") return personality.answerGraphQl?.(call, site) ?? notFound;
  if (!call.url.pathname.startsWith(root)) {
    const route = call.url.pathname.slice(personality.apiPath.length);
    return personality.answerElsewhere?.({ ...call, route }, site) ?? notFound;
  }
  if (site.state.withheld === "repository") return notFound;
  if (call.method !== "GET" && !site.state.tokenMayWrite)
    return personality.error(403, "The token lacks a scope");
  return personality.answer({ ...call, route: call.url.pathname.slice(root.length) }, site) ?? notFound;
}

function siteOf(state: ForgeState, repositoryPath: string, storageUrl: string): Site {
  const git = (...args: string[]) => spawnSync("git", ["--git-dir", repositoryPath, ...args]);
  const holds = (...args: string[]) => git(...args).status === 0;
  return {
    state,
    logOf: (job) =>
      state.jobs[job - 1]?.log === undefined
        ? undefined
        : { status: 302, headers: { location: `${storageUrl}/${job}?signed` } },
    hasBranch: (branch): branch is string =>
      typeof branch === "string" && holds("show-ref", "--verify", `refs/heads/${branch}`),
    headOf: (branch) =>
      String(git("rev-parse", "--verify", `refs/heads/${branch}`).stdout).trim() || "0".repeat(40),
    hasCommitsBetween: (baseBranch, branch) =>
      !holds("merge-base", "--is-ancestor", `refs/heads/${branch}`, `refs/heads/${baseBranch}`),
  };
}

function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
