import { generateKeyPairSync, type KeyObject, randomBytes, verify } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "../loopback.ts";
import type { ForgeStandIn } from "./stand-in.ts";
import { REPOSITORY, type Reply } from "./state.ts";

const APP_ID = 4711;
const INSTALLATION = 99;
const HOUR_MS = 3_600_000;

type Permissions = Record<string, string>;

interface Token {
  token: string;
  expiresAt: number;
  permissions: Permissions;
  repositories?: string[];
  revoked?: boolean;
}

/** The permission that each route of a repository takes. Comments on a pull request are under `issues`. */
const NEEDS: [RegExp, string[]][] = [
  [/\/issues\/\d+\/comments/, ["issues", "pull_requests"]],
  [/\/issues/, ["issues"]],
  [/\/pulls|\/graphql/, ["pull_requests"]],
  [/\/check-runs/, ["checks"]],
  [/\/actions/, ["actions"]],
  [/\/status/, ["statuses"]],
];

export const newKeys = () => generateKeyPairSync("rsa", { modulusLength: 2_048 });
export const pemOf = (key: KeyObject) => key.export({ type: "pkcs1", format: "pem" }).toString();

/** Puts a GitHub App in front of a GitHub stand-in, whose API and git then take only that App's live tokens. */
export async function installApp(forge: ForgeStandIn) {
  const keys = newKeys();
  const server = await listenOnLoopback(async (request, response) => {
    const { status, body } = await answer(request, await text(request));
    const date = new Date(now()).toUTCString();
    response.writeHead(status, { date, "content-type": "application/json" }).end(JSON.stringify(body));
  });

  const app = {
    /** Ready for `POST /projects`. */
    repository: {
      url: forge.repository.url,
      forge: "github",
      apiUrl: `${server.url}/api/v3`,
      githubApp: { appId: String(APP_ID), privateKey: pemOf(keys.privateKey) },
    },
    installed: true,
    suspended: false,
    permissions: { metadata: "read", contents: "write", pull_requests: "write" } as Permissions,
    /** How far GitHub's clock is ahead. */
    skewMs: 0,
    issued: [] as Token[],
    /** Requests that came with a token that had expired or been revoked. */
    stale: 0,
  };
  const now = () => Date.now() + app.skewMs;
  const error = (status: number, message: string): Reply => ({ status, body: { message } });

  function liveToken(presented: string | undefined): Token | undefined {
    const token = app.issued.find((each) => each.token === presented);
    if (!token || !(token.revoked || token.expiresAt <= now() || !app.installed || app.suspended))
      return token;
    app.stale += 1;
    return undefined;
  }

  const allows = ({ permissions }: Token, name: string, isWrite: boolean) =>
    permissions[name] === "write" || (permissions[name] === "read" && !isWrite);

  const { intercept } = forge.git;
  forge.git.intercept = (request, response) => {
    const [user, presented] = atob(request.headers.authorization?.slice("Basic ".length) ?? "").split(":");
    const token = user === "x-access-token" ? liveToken(presented) : undefined;
    forge.git.token = token && allows(token, "contents", false) ? token.token : "nobody's";
    forge.git.readOnly = !token || !allows(token, "contents", true);
    return intercept?.(request, response) ?? false;
  };

  async function answer(
    { method = "GET", url = "", headers }: IncomingMessage,
    sent: string,
  ): Promise<Reply> {
    const bearer = headers.authorization?.slice("Bearer ".length) ?? "";
    const route = url.replace(/^\/api\/v3/, "");
    if (/^\/app\b|\/installation$/.test(route))
      return faultIn(bearer) ?? answerApp(`${method} ${route}`, sent);

    const token = liveToken(bearer);
    if (!token) return error(401, "Bad credentials");
    const [, needed = ["metadata"]] = NEEDS.find(([pattern]) => pattern.test(route)) ?? [];
    if (route === "/user" || !needed.some((name) => allows(token, name, method !== "GET")))
      return error(403, "Resource not accessible by integration");
    const passed = await fetch(new URL(url, forge.apiUrl), {
      method,
      headers: { authorization: `Bearer ${forge.token}`, "content-type": "application/json" },
      body: sent || undefined,
    });
    const body = Object(await passed.json());
    if (route === `/repos/${REPOSITORY}`) body.permissions = { pull: false, push: false };
    return { status: passed.status, body };
  }

  function faultIn(jwt: string): Reply | undefined {
    const [header = "", payload = "", signature = ""] = jwt.split(".");
    const undecodable = error(401, "A JSON web token could not be decoded");
    if (!signature) return undecodable;
    const [{ alg }, { iss, iat, exp }] = [header, payload].map((part) =>
      JSON.parse(Buffer.from(part, "base64url").toString()),
    );
    if (iss !== APP_ID) return error(404, "Integration not found");
    const signed = Buffer.from(`${header}.${payload}`);
    if (alg !== "RS256" || !verify("sha256", signed, keys.publicKey, Buffer.from(signature, "base64url")))
      return undecodable;
    const seconds = now() / 1_000;
    const isTimely =
      Number.isInteger(iat) &&
      Number.isInteger(exp) &&
      iat <= seconds &&
      seconds < exp &&
      exp <= seconds + 600;
    return isTimely ? undefined : error(401, "The claims 'iat' and 'exp' do not fit the present time");
  }

  function answerApp(action: string, sent: string): Reply {
    if (action === "GET /app")
      return { status: 200, body: { id: APP_ID, html_url: "https://github.example/apps/helper" } };
    if (app.installed && action === `GET /repos/${REPOSITORY}/installation`) {
      const suspended_at = app.suspended ? new Date(now()).toISOString() : null;
      return { status: 200, body: { id: INSTALLATION, permissions: app.permissions, suspended_at } };
    }
    if (!app.installed || action !== `POST /app/installations/${INSTALLATION}/access_tokens`)
      return error(404, "Not Found");
    if (app.suspended) return error(403, "This installation has been suspended");

    const { repositories, permissions = app.permissions }: Partial<Token> = JSON.parse(sent || "{}");
    if (repositories?.some((name) => `acme/${name}` !== REPOSITORY)) return error(422, "No such repository");
    const isGranted = ([name, level]: [string, string]) =>
      [level, "write"].includes(app.permissions[name] ?? "");
    if (!Object.entries(permissions).every(isGranted)) return error(422, "The permissions are not granted");
    const token = {
      token: `ghs_${randomBytes(18).toString("hex")}`,
      expiresAt: now() + HOUR_MS,
      permissions,
      repositories,
    };
    app.issued.push(token);
    return { status: 201, body: { token: token.token, expires_at: new Date(token.expiresAt).toISOString() } };
  }

  return app;
}
