import { t } from "i18next";
import type { Coded } from "../../src/protocol/message.ts";

export const API_ROOT = "/api/v1";

/** Long enough for a test of a slow model, which is the slowest thing the page waits for. */
const DEADLINE_MS = 180_000;
/** For a read that is tried again, and so is better given up early. */
export const READ_MS = 30_000;

/** A refusal, with the server's explanation as its message. Status 0 means that no answer came. */
export class ApiError extends Error {
  readonly status: number;
  /** How long the server asks to be left alone. */
  readonly retryAfterMs: number;
  readonly coded: Coded;

  constructor(
    status: number,
    message: string,
    options?: ErrorOptions & { retryAfterMs?: number; coded?: Coded },
  ) {
    super(message, options);
    this.name = "ApiError";
    this.status = status;
    this.retryAfterMs = options?.retryAfterMs ?? 0;
    this.coded = options?.coded ?? {};
  }
}

export function isStatus(error: unknown, status: number): error is ApiError {
  return error instanceof ApiError && error.status === status;
}

interface RequestOptions {
  signal?: AbortSignal;
  idempotencyKey?: string;
  /** The version that an edit started from. The server refuses the edit if there is a newer one. */
  ifMatch?: string;
  onVersion?(etag: string | undefined): void;
}

async function request<Reply>(
  method: string,
  path: string,
  body: unknown,
  { signal, idempotencyKey, ifMatch, onVersion }: RequestOptions = {},
): Promise<Reply> {
  const headers = new Headers({ accept: "application/json" });
  const isFile = body instanceof Blob;
  if (body !== undefined) headers.set("content-type", isFile ? "application/yaml" : "application/json");
  if (idempotencyKey) headers.set("idempotency-key", idempotencyKey);
  if (ifMatch) headers.set("if-match", ifMatch);
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  try {
    const response = await fetch(API_ROOT + path, {
      method,
      headers,
      body: isFile ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    if (!response.ok) throw await refusalIn(response);
    const text = await response.text();
    onVersion?.(response.headers.get("etag") ?? undefined);
    if (response.headers.get("content-type")?.includes("yaml")) return text as Reply;
    return text === "" ? (undefined as Reply) : JSON.parse(text);
  } catch (cause) {
    if (cause instanceof ApiError || signal?.aborted) throw cause;
    throw new ApiError(0, t("unreachable"), { cause });
  }
}

export async function refusalIn(response: Response): Promise<ApiError> {
  const retryAfterMs = Number(response.headers.get("retry-after")) * 1_000;
  const { detail, code, params } = await problemIn(response);
  return new ApiError(response.status, detail, { retryAfterMs, coded: { code, params } });
}

/** A proxy in front of the server may answer in its own words, or in HTML. */
async function problemIn(response: Response): Promise<Coded & { detail: string }> {
  // The server's advice is for scripts, and this is read once the person has signed in again.
  if (response.status === 401) return { detail: t("signedOut") };
  const problem = await response.json().catch(() => null);
  return typeof problem?.detail === "string"
    ? problem
    : { detail: t("refused", { status: response.status }) };
}

const early = new Map<string, Promise<unknown>>();

/** Starts a read that the first screen will make once its code is here. One that has failed by then is made again. */
export function readEarly(path: string): void {
  const reply = request("GET", path, undefined, { signal: AbortSignal.timeout(READ_MS) });
  early.set(path, reply);
  reply.catch(() => early.delete(path));
}

function get<Reply>(path: string, options?: RequestOptions): Promise<Reply> {
  const started = early.get(path) as Promise<Reply> | undefined;
  early.delete(path);
  return started ?? request("GET", path, undefined, options);
}

/** Bodies and replies are JSON, except that YAML goes out as a Blob and comes back as text. */
export const api = {
  get,
  post: <Reply = void>(path: string, body: unknown = {}, options?: RequestOptions): Promise<Reply> =>
    request("POST", path, body, options),
  put: <Reply = void>(path: string, body: unknown, options?: RequestOptions): Promise<Reply> =>
    request("PUT", path, body, options),
  patch: <Reply = void>(path: string, body: unknown, options?: RequestOptions): Promise<Reply> =>
    request("PATCH", path, body, options),
  delete: (path: string, options?: RequestOptions): Promise<void> =>
    request("DELETE", path, undefined, options),
};
