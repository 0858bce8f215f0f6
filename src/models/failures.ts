import { AISDKError, APICallError } from "@ai-sdk/provider";
import { redact } from "../net/redact.ts";
import { isObject, parseObject } from "../protocol/json.ts";
import type { Message, Param } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { beginningOf } from "./limits.ts";
import { say } from "./messages.ts";
import { ContextOverflow, type Endpoint } from "./model.ts";
import { type Quirk, quirksShownBy } from "./quirks.ts";
import { TransientFailure } from "./retry.ts";

const LONGEST_QUOTE = 500;
const LONGEST_BODY = 64 * 1024;

const OVERFLOW = new RegExp(
  [
    "(prompt|input) is too long", // Anthropic, Bedrock
    "context_length_exceeded", // OpenAI
    "input token count.{0,40}exceeds", // Google
    "maximum (context|prompt|model) length", // vLLM, OpenRouter, Mistral, xAI
    "exceed_context_size_error", // llama.cpp
    "(exceeds?|exceeded|greater than|longer than).{0,40}context (window|length|size|limit)",
    "context (window|length|size).{0,20}exceeded",
    "reduce the length of the messages", // Groq
  ].join("|"),
  "i",
);
const OUT_OF_CREDIT =
  /insufficient_quota|enforced_spend_limit_reached|billing_(hard_limit|not_active|error)|credit[ _]balance|credits are depleted|usage limits|"quotaId":\s*"[^"]*PerDay/;
/** Google words its per-minute limit the same way, but then says how long to wait. */
const QUOTA = /exceeded your current quota/i;
/** OpenAI's verdicts on a conversation, which it may send inside a stream, and would give again. */
const AGAINST_POLICY =
  /"((cyber|bio)_policy|\w+_policy_violation|invalid_prompt)"|flagged for possible cyber/;
const CERTIFICATE = /CERT|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER/;
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/;

/** An error from the provider. One sent inside a stream has no status. */
interface Refusal {
  status?: number;
  body: string;
  headers?: Headers;
}

/** A refusal that is final, unless it shows how this server wants to be asked. */
export class Refused extends Problem {
  readonly quirks: Quirk[];

  constructor(said: Message, quirks: Quirk[]) {
    super("invalid", said);
    this.quirks = quirks;
  }
}

export async function responseFailure(
  endpoint: Endpoint,
  { status, headers, body }: { status: number; headers: Headers; body: AsyncIterable<Uint8Array> | null },
): Promise<Error> {
  return judge(endpoint, { status, headers, body: await beginningOf(body, LONGEST_BODY) });
}

export function frameFailure(endpoint: Endpoint, frame: unknown): Error {
  if (frame instanceof Error) return sdkFailure(endpoint, frame);
  return judge(endpoint, { body: JSON.stringify(frame ?? "") });
}

export function sdkFailure(endpoint: Endpoint, error: unknown): Error {
  if (error instanceof Problem || error instanceof ContextOverflow) return error;
  if (APICallError.isInstance(error) && error.statusCode !== undefined) {
    return judge(endpoint, { status: error.statusCode, body: error.responseBody ?? error.message });
  }
  // The SDK's own message quotes the reply, which may hold a secret that the Guard has yet to see.
  if (AISDKError.isInstance(error) && /Response|JSONParse|TypeValidation|APICall/.test(error.name)) {
    return new TransientFailure(say("model.reply_unreadable"));
  }
  return new Problem("invalid", say("model.not_asked", { cause: quote(endpoint, messageOf(error)) }));
}

export function connectionFailure(endpoint: Endpoint, error: unknown): Error {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  const code = String((root as { code?: unknown }).code ?? "");
  const cause = quote(endpoint, messageOf(root) || code);
  const failed = { url: endpoint.baseUrl, cause };
  if (CERTIFICATE.test(code)) return new Problem("unreachable", say("model.untrusted_certificate", failed));
  if (code.startsWith("ERR_SSL")) return new Problem("unreachable", say("model.tls_failed", failed));
  // undici has no code of its own for a proxy's refusal or a forbidden port.
  if (NEVER_CONNECTED.test(code) || /proxy|bad port/i.test(messageOf(root))) {
    return new TransientFailure(say("model.unreachable", failed), { neverConnected: true });
  }
  return new TransientFailure(say("model.connection_broke", { cause }));
}

function judge(endpoint: Endpoint, refusal: Refusal): Error {
  const { status } = refusal;
  const body = refusal.body.slice(0, LONGEST_BODY);
  const cause = isWebPage(body) ? say("model.cause.web_page") : quote(endpoint, messageIn(body));
  const waitMs = requestedWait({ ...refusal, body });
  if (status !== 429 && OVERFLOW.test(body))
    return new ContextOverflow(say("model.request_overflowed", { cause }));
  if (status === 402 || OUT_OF_CREDIT.test(body) || (QUOTA.test(body) && waitMs === undefined)) {
    return new Problem("invalid", say("model.quota_used_up", { cause }));
  }
  if (AGAINST_POLICY.test(body)) return new Problem("invalid", say("model.against_policy", { cause }));
  if (status === undefined) return new TransientFailure(say("model.reply_broken_off", { cause }));
  const mayPass = status === 408 || status === 409 || status === 429 || (status >= 500 && status !== 501);
  if (mayPass && !/--jinja|request too large/i.test(body)) {
    return new TransientFailure(say("model.busy", { status, cause }), { waitMs });
  }
  return new Refused(
    say("model.refused", { status, cause, fix: fixFor(endpoint, status, body) }),
    quirksShownBy(body),
  );
}

function fixFor({ baseUrl: url }: Endpoint, status: number, body: string): Message {
  if (body.includes("anthropic-workspace-id")) return say("model.fix.workspace");
  if (status === 401 || /API[ _]key/i.test(body)) return say("model.fix.key");
  if (status === 403) return say("model.fix.key_rights");
  if (/tool-call-parser|enable-auto-tool-choice/.test(body)) return say("model.fix.vllm");
  if (body.includes("--jinja")) return say("model.fix.llama_server");
  if (/not support tool|support tool use/i.test(body)) return say("model.fix.tools");
  if (status === 413 || status === 429) return say("model.fix.context_size");
  if (status === 400 || status === 422) return say("model.fix.profile");
  if (status === 404 && namesModel(body)) return say("model.fix.model_id");
  return /\/v\d/.test(new URL(url).pathname)
    ? say("model.fix.base_url")
    : say("model.fix.base_url_version", { url });
}

/** A path that a server echoes may hold the word too. */
function namesModel(body: string): boolean {
  const words = isWebPage(body) ? [] : messageIn(body).split(/\s/);
  return words.some((word) => /model/i.test(word) && !/\/models\b/.test(word));
}

function isWebPage(body: string): boolean {
  return body.trimStart().startsWith("<");
}

function requestedWait({ headers, body }: Refusal): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const candidates = [
    Number(headers?.get("retry-after-ms") || Number.NaN),
    Number(after || Number.NaN) * 1000,
    after.endsWith("GMT") ? Math.max(0, Date.parse(after) - Date.now()) : Number.NaN,
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return candidates.find((ms) => ms >= 0);
}

function messageIn(body: string): string {
  const parsed = parseObject(body);
  const error = (isObject(parsed?.response) && parsed.response.error) || parsed?.error || parsed;
  if (!isObject(error)) return typeof error === "string" ? error : body;
  const message = [error.message, error.detail].find((value) => typeof value === "string") ?? body;
  // OpenRouter's own message says only that the provider behind it failed.
  const raw = isObject(error.metadata) && error.metadata.raw;
  if (!raw) return message;
  return `${message}: ${messageIn(typeof raw === "string" ? raw : JSON.stringify(raw))}`;
}

/** A header's value may come back escaped, or without its scheme, such as `Bearer`. */
export function secretsOf({ apiKey, headers = {} }: Endpoint): string[] {
  return [apiKey, ...Object.values(headers)].flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    secret.replace(/^\w+ +/, ""),
  ]);
}

/** Redacts before it shortens, so that no half of a key is left. */
function quote(endpoint: Endpoint, text: string): Param {
  const line = redact(text, secretsOf(endpoint))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, LONGEST_QUOTE)
    .toWellFormed();
  if (!line) return say("model.cause.none");
  return /[.!?]$/.test(line) ? line : `${line}.`;
}
