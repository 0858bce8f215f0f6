import { LRUCache } from "lru-cache";
import { z } from "zod";
import { Problem } from "../../protocol/problem.ts";
import type { GitHubApp } from "../../protocol/settings.ts";
import { sha256 } from "../../store/hash.ts";
import { gitHubService } from "../github/index.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import { parse, request, send, WebUrl } from "../request.ts";
import type { Address, Service, TokenSource } from "../service.ts";
import { LEEWAY_SECONDS, signedBy } from "./key.ts";
import { say } from "./messages.ts";

/** A token lasts an hour. Dropping it this early leaves time for any transfer, and picks up a new permission. */
const KEPT_MS = 10 * 60_000;

const REQUIRED = { contents: "Contents", pull_requests: "Pull requests" };
/** The most that a token is given, where the installation has as much. */
const USED = {
  metadata: "read",
  contents: "write",
  pull_requests: "write",
  issues: "write",
  workflows: "write",
  actions: "read",
  checks: "read",
  statuses: "read",
};

const Installation = z.object({
  id: z.int(),
  permissions: z.record(z.string(), z.string()),
  suspended_at: z.string().nullish(),
});
const Issued = z.object({
  token: z.string().regex(/^[!-~]+$/),
  expires_at: z.iso.datetime({ offset: true }),
});
const App = z.object({ html_url: WebUrl });

interface Token {
  token: string;
  renewAt: number;
}

/** In memory only, and each process has its own. */
const kept = new LRUCache<string, Token>({ max: 1_000 });

/** Tokens for one repository, from the App's installation there. */
export function tokensOf(app: GitHubApp, place: Address & { publicOnly?: boolean }): TokenSource {
  const key = sha256(JSON.stringify([app, place]));
  return async (signal, refused) => {
    const known = kept.get(key);
    if (known && known.token !== refused && Date.now() < known.renewAt) return known.token;
    kept.delete(key);
    const jwt = signedBy(app);
    const asApp = gitHubService({ ...place, authorization: `Bearer ${jwt}`, secrets: [jwt] });
    const issued = await issue(asApp, app.appId, signal);
    kept.set(key, issued);
    return issued.token;
  };
}

async function issue(asApp: Service, appId: string, signal: AbortSignal): Promise<Token> {
  const { path } = asApp;
  const installation = await installationOf(asApp, appId, signal);
  const granted = installation.permissions;
  if (installation.suspended_at) throw new Problem("forbidden", say("github_app.suspended", { path }));
  const lacking = Object.entries(REQUIRED).flatMap(([name, label]) =>
    granted[name] === "write" ? [] : label,
  );
  if (lacking.length > 0)
    throw new Problem("forbidden", say("github_app.needs_write", { path, permissions: lacking }));

  const permissions = Object.fromEntries(
    Object.entries(USED)
      .filter(([name]) => granted[name])
      .map(([name, most]) => [name, granted[name] === "read" ? "read" : most]),
  );
  const body = { repositories: path.split("/").slice(1), permissions };
  const reply = await send(
    asApp,
    { method: "POST", path: `/app/installations/${installation.id}/access_tokens`, body },
    signal,
  );
  const { token, expires_at } = parse(asApp, reply, Issued);
  const lifeMs = Date.parse(expires_at) - timeOf(reply);
  return { token, renewAt: Date.now() + Math.min(KEPT_MS, lifeMs / 2) };
}

async function installationOf(
  asApp: Service,
  appId: string,
  signal: AbortSignal,
): Promise<z.infer<typeof Installation>> {
  const { path, apiUrl } = asApp;
  try {
    return await request(asApp, { path: `/repos/${path}/installation` }, Installation, signal);
  } catch (error) {
    if (isRefusal(error, 401)) throw notBelieved(error, appId);
    if (!isRefusal(error, 404)) throw error;
  }
  // An App that does not exist gets the same answer as one that is not installed.
  const { html_url } = await request(asApp, { path: "/app" }, App, signal).catch((error: unknown) => {
    throw isRefusal(error, 404)
      ? new Problem("forbidden", say("github_app.unknown", { appId, apiUrl }))
      : error;
  });
  throw new Problem(
    "forbidden",
    say("github_app.not_installed", { path, url: `${html_url}/installations/new` }),
  );
}

function notBelieved(refusal: Refusal, appId: string): Problem {
  const seconds = Math.abs(Date.now() - timeOf(refusal)) / 1_000;
  // The reply's time is in whole seconds, and took a moment to come.
  return new Problem(
    "forbidden",
    seconds > LEEWAY_SECONDS - 10
      ? say("github_app.clock", { minutes: Math.round(seconds / 60) })
      : say("github_app.wrong_key", { appId }),
  );
}

/** By GitHub's clock, if it says. */
function timeOf({ headers }: { headers?: Headers }): number {
  return Date.parse(headers?.get("date") ?? "") || Date.now();
}
