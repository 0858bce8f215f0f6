import { AISDKError, APICallError } from "@ai-sdk/provider";
import { redact } from "../net/redact.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import type { Endpoint } from "./endpoint.ts";
import { ContextOverflow } from "./model.ts";
import { Setback } from "./retry.ts";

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
  /insufficient_quota|enforced_spend_limit_reached|billing_(hard_limit|not_active|error)|credit balance|usage limits|"quotaId":\s*"[^"]*PerDay/;
/** Google words its per-minute limit the same way, but then says how long to wait. */
const QUOTA = /exceeded your current quota/i;
const CERTIFICATE = /CERT|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER/;
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/;

const CHECK_KEY = "Check the API key in the provider's settings.";
const CHECK_URL = "Check the provider's kind and base URL";

/** An error from the provider. One sent inside a stream has no status. */
interface Refusal {
  status?: number;
  body: string;
  headers?: Headers;
}

export async function responseFailure(endpoint: Endpoint, response: Response): Promise<Error> {
  const body = await beginningOf(response);
  return judge(endpoint, { status: response.status, body, headers: response.headers });
}

export function frameFailure(endpoint: Endpoint, frame: unknown): Error {
  if (frame instanceof Error) return sdkFailure(endpoint, frame);
  return judge(endpoint, { body: JSON.stringify(frame) });
}

export function sdkFailure(endpoint: Endpoint, error: unknown): Error {
  if (error instanceof Setback || error instanceof Problem || error instanceof ContextOverflow) return error;
  if (APICallError.isInstance(error) && error.statusCode !== undefined) {
    return judge(endpoint, { status: error.statusCode, body: error.responseBody ?? error.message });
  }
  // The SDK's own message quotes the reply, which may hold a secret that the Guard has yet to see.
  if (AISDKError.isInstance(error) && /Response|JSONParse|TypeValidation|APICall/.test(error.name)) {
    return new Setback("The model's reply was unfinished or could not be read.");
  }
  return new Problem("invalid", `The model could not be asked: ${quote(endpoint, messageOf(error))}`);
}

export function connectionFailure(endpoint: Endpoint, error: unknown): Error {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const code = String((cause as { code?: unknown }).code ?? "");
  const detail = quote(endpoint, messageOf(cause) || code);
  const failed = `Could not connect to ${endpoint.baseUrl}: ${detail}`;
  if (CERTIFICATE.test(code)) {
    return new Problem(
      "unreachable",
      `${failed} If a private authority signed its certificate, start Ridealong with NODE_EXTRA_CA_CERTS set to that authority's PEM file.`,
    );
  }
  if (code.startsWith("ERR_SSL")) {
    return new Problem(
      "unreachable",
      `${failed} If the server speaks plain HTTP, use http:// in the base URL.`,
    );
  }
  if (NEVER_CONNECTED.test(code) || /proxy|bad port/i.test(detail)) {
    const fix = "Check the base URL, that the server is running, and HTTPS_PROXY if you need a proxy.";
    return new Setback(`${failed} ${fix}`, { neverConnected: true });
  }
  return new Setback(`The connection to the model broke: ${detail}`);
}

function judge(endpoint: Endpoint, refusal: Refusal): Error {
  const { status, body } = refusal;
  const said = quote(endpoint, messageIn(body));
  const waitMs = requestedWait(refusal);
  if (status !== 429 && OVERFLOW.test(body)) return new ContextOverflow(said);
  if (status === 402 || OUT_OF_CREDIT.test(body) || (QUOTA.test(body) && waitMs === undefined)) {
    return new Problem(
      "invalid",
      `The provider's quota or spending limit is used up: ${said} Raise the limit or add credit, then continue.`,
    );
  }
  if (status === undefined) return new Setback(`The provider broke off its reply: ${said}`);
  const answered = `The provider answered ${status}: ${said}`;
  if (status === 408 || status === 409 || status === 429 || (status >= 500 && status !== 501)) {
    if (!/--jinja|request too large/i.test(body)) return new Setback(answered, { waitMs });
  }
  return new Problem("invalid", `${answered} ${fixFor(endpoint, status, body)}`);
}

function fixFor(endpoint: Endpoint, status: number, body: string): string {
  if (status === 401 || /API[ _]key/i.test(body)) return CHECK_KEY;
  if (status === 403) return `${CHECK_KEY} It must be allowed to use this model.`;
  if (/tool-call-parser|enable-auto-tool-choice/.test(body)) {
    return "Start vLLM with --enable-auto-tool-choice and the --tool-call-parser for this model.";
  }
  if (body.includes("--jinja")) return "Start llama-server with --jinja.";
  if (/not support tool|support tool use/i.test(body)) return "Choose a model that can call tools.";
  if (status === 413 || status === 429) return "Lower the profile's context size, or have the limit raised.";
  if (status === 400 || status === 422) {
    return "Check the profile's model, reasoning effort and output size against what the provider offers.";
  }
  if (status === 404 && /model/i.test(messageIn(body).replace(/\S*\/models\S*:\w+|\/models\b/g, ""))) {
    return "Check the model id in the profile.";
  }
  if (!/\/v\d/.test(new URL(endpoint.baseUrl).pathname)) {
    return `${CHECK_URL}, which usually ends in /v1: try ${endpoint.baseUrl}/v1.`;
  }
  return `${CHECK_URL}.`;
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
  if (body.trimStart().startsWith("<")) return "a web page";
  try {
    const parsed = JSON.parse(body);
    const error = parsed.response?.error ?? parsed.error ?? parsed;
    return [error.message, error.detail, error].find((value) => typeof value === "string") ?? body;
  } catch {
    return body;
  }
}

/** Redacts before it shortens, so that no half of a key is left. */
function quote({ apiKey }: Endpoint, text: string): string {
  const line = redact(text, [apiKey]).replace(/\s+/g, " ").trim().slice(0, LONGEST_QUOTE).toWellFormed();
  return /[.!?]$/.test(line) ? line : `${line || "no reason given"}.`;
}

async function beginningOf(response: Response): Promise<string> {
  let text = "";
  try {
    for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += piece;
      if (text.length > LONGEST_BODY) break;
    }
  } catch {
    // The status is enough to go on.
  }
  return text;
}
