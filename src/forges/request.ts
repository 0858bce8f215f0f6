import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { causeOf } from "../net/cause.ts";
import { outboundFetch } from "../net/fetch.ts";
import { publicFetch } from "../net/private-address.ts";
import { redact } from "../net/redact.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";
import { RateLimited, rateLimitWaitMs } from "./rate-limit.ts";
import { isRefusal, Refusal, sentencesIn } from "./refusal.ts";
import type { Service } from "./service.ts";
import { cut } from "./text.ts";

const DEADLINE_SECONDS = 30;
const RATE_LIMIT_BUDGET_MS = 90_000;
const MAX_ATTEMPTS = 4;
const MAX_REDIRECTS = 3;
const MAX_PAGES = 200;
const MB = 1024 * 1024;
const MAX_REPLY_MB = 32;
const MAX_LIST_MB = 128;
const LOG_END_BYTES = 256 * 1024;
const MAX_DETAIL = 500;
const REDIRECTS = [301, 302, 307, 308];

/** A reply's address becomes a link on the page, so it has to be a web address. */
export const WebUrl = z.url({ protocol: /^https?$/ });

interface Call {
  method?: "POST" | "PUT" | "PATCH";
  path: string;
  query?: Record<string, string>;
  body?: object;
  /** For plain text of any length, of which only the end is kept. Forges keep it on other hosts. */
  isLog?: true;
}

interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

export async function request<T>(
  service: Service,
  call: Call,
  schema: z.ZodType<T>,
  signal: AbortSignal,
): Promise<T> {
  return parse(service, await send(service, call, signal), schema);
}

/** Every item of a list. Bitbucket names the next page in its reply; the others use a Link header. */
export async function requestAll<T>(
  service: Service,
  call: Call,
  item: z.ZodType<T>,
  signal: AbortSignal,
): Promise<T[]> {
  const Page = z.union([
    z.array(item),
    z.object({ values: z.array(item), next: z.string().nullish() }),
    z.object({ check_runs: z.array(item) }).transform((page) => page.check_runs),
    z.object({ workflow_runs: z.array(item) }).transform((page) => page.workflow_runs),
    z.object({ jobs: z.array(item) }).transform((page) => page.jobs),
  ]);
  const items: T[] = [];
  let { query } = call;
  let bytes = 0;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const reply = await send(service, { ...call, query }, signal);
    bytes += Buffer.byteLength(reply.text);
    if (bytes > MAX_LIST_MB * MB) throw tooLarge(service, MAX_LIST_MB);
    const page = parse(service, reply, Page);
    items.push(...(Array.isArray(page) ? page : page.values));

    const link = reply.headers.get("link")?.match(/<([^>]*)>;\s*rel="next"/)?.[1];
    const next = Array.isArray(page) ? link : page.next;
    if (!next) return items;
    // Only the query is taken: a forge behind a proxy links to a host that must not get the token.
    query = { ...query, ...Object.fromEntries(URL.parse(next, service.apiUrl)?.searchParams ?? []) };
  }
  throw new Problem(
    "too_large",
    say("forge.too_many_pages", { forge: service.name, pages: MAX_PAGES, path: service.path }),
  );
}

/** The end of a job's log, or nothing if the forge has none. */
export async function readLog(service: Service, path: string, signal: AbortSignal): Promise<string> {
  try {
    return redact((await send(service, { path, isLog: true }, signal)).text, service.secrets);
  } catch (error) {
    if (isRefusal(error, 404) || isRefusal(error, 410)) return "";
    throw error;
  }
}

/** Resolves with a successful reply. Only a rate limit is tried again: it proves that nothing was done. */
export async function send(service: Service, call: Call, signal: AbortSignal): Promise<Reply> {
  let budgetMs = RATE_LIMIT_BUDGET_MS;
  for (let attempt = 1; ; attempt++) {
    const reply = await exchangeSignedIn(service, call, signal);
    if (reply.status < 300) return reply;

    const waitMs = rateLimitWaitMs(reply, Date.now());
    if (waitMs === undefined)
      throw new Refusal(service, reply.status, detailOf(service, reply), reply.headers);
    if (waitMs > budgetMs || attempt === MAX_ATTEMPTS) throw new RateLimited(service.name, waitMs);
    budgetMs -= waitMs;
    await sleep(waitMs, undefined, { signal }).catch(() => Promise.reject(stopped(service)));
  }
}

/** A short-lived token can be revoked before its time, so one that is refused is replaced, once. */
async function exchangeSignedIn(
  service: Service,
  call: Call,
  signal: AbortSignal,
  refused?: string,
): Promise<Reply> {
  const token = await service.tokens?.(signal, refused);
  if (!token) return exchange(service, call, signal);
  if (!service.secrets.includes(token)) service.secrets.push(token);
  const reply = await exchange({ ...service, authorization: `Bearer ${token}` }, call, signal);
  return reply.status === 401 && !refused ? exchangeSignedIn(service, call, signal, token) : reply;
}

async function exchange(service: Service, call: Call, signal: AbortSignal): Promise<Reply> {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const url = new URL(service.apiUrl + call.path);
  url.search = new URLSearchParams(call.query).toString();
  try {
    const response = await fetchWithinOrigin(service, url, call, {
      method: call.method,
      headers: {
        accept: call.isLog ? "*/*" : "application/json",
        "user-agent": "ridealong",
        ...(call.body && { "content-type": "application/json" }),
        ...(service.authorization && { authorization: service.authorization }),
        ...service.headers,
      },
      body: call.body && asciiJson(call.body),
      signal: AbortSignal.any([signal, deadline]),
    });
    const text = await (call.isLog ? readEnd(response) : readText(service, response));
    return { status: response.status, headers: response.headers, text };
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (signal.aborted) throw stopped(service);
    const cause = deadline.aborted
      ? say("forge.no_answer", { seconds: DEADLINE_SECONDS })
      : redact(networkFault(error), service.secrets);
    throw new Problem(
      "unreachable",
      say("forge.unreachable", { forge: service.name, apiUrl: service.apiUrl, cause }),
    );
  }
}

/** Follows a renamed repository, but never takes the token to another host, port or scheme. */
async function fetchWithinOrigin(
  service: Service,
  start: URL,
  call: Call,
  init: RequestInit,
): Promise<Response> {
  const reach = service.publicOnly ? publicFetch : outboundFetch;
  let url = start;
  for (let redirects = 0; ; redirects++) {
    const response = await reach(url.href, { ...init, redirect: "manual" });
    const location = response.headers.get("location");
    if (!location || !REDIRECTS.includes(response.status)) return response;

    await response.body?.cancel();
    url = new URL(location, url);
    if (call.isLog && url.origin !== start.origin && WebUrl.safeParse(url.href).success)
      return reach(url.href, { signal: init.signal, redirect: "manual" });
    if (url.origin !== start.origin || redirects === MAX_REDIRECTS) {
      throw new Problem(
        "invalid",
        say("forge.redirected", {
          forge: service.name,
          apiUrl: service.apiUrl,
          origin: redact(url.origin, service.secrets),
        }),
      );
    }
  }
}

/** Gitea 1.25 garbles a multi-byte character that falls on the edge of its read buffer. Escapes survive. */
function asciiJson(value: object): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

async function readText(service: Service, response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_MB * MB) throw tooLarge(service, MAX_REPLY_MB);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** From the start of a line, since half of a secret would not be known for one. */
async function readEnd(response: Response): Promise<string> {
  let end = Buffer.alloc(0);
  for await (const chunk of response.body ?? []) end = Buffer.concat([end, chunk]).subarray(-LOG_END_BYTES);
  return end.length < LOG_END_BYTES ? end.toString() : end.toString().replace(/^[^\n]*/, "");
}

export function parse<T>(service: Service, reply: Reply, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(jsonIn(reply));
  if (!parsed.success) throw notTheApi(service);
  return parsed.data;
}

function jsonIn({ text }: Reply): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Redacts before it cuts, or half of a token could stay. */
export function detailOf(service: Service, reply: Reply): string {
  const isPlain = reply.headers.get("content-type")?.startsWith("text/plain");
  const sentences = sentencesIn(jsonIn(reply) ?? (isPlain ? reply.text : undefined));
  return cut(redact(sentences.join("; "), service.secrets).replace(/\s+/g, " ").trim(), MAX_DETAIL);
}

function networkFault(error: unknown): string {
  const cause = causeOf(error);
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
}

function notTheApi({ apiUrl, name }: Service): Problem {
  return new Problem("invalid", say("forge.not_the_api", { forge: name, apiUrl }));
}

function tooLarge({ apiUrl, name }: Service, megabytes: number): Problem {
  return new Problem("too_large", say("forge.reply_too_large", { forge: name, apiUrl, megabytes }));
}

function stopped({ name }: Service): Problem {
  return new Problem("unreachable", say("forge.stopped", { forge: name }));
}
