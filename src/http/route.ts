import type { Context } from "hono";
import { z } from "zod";
import type { User } from "../protocol/accounts.ts";
import { Problem } from "../protocol/problem.ts";
import { describeIssues } from "../protocol/text.ts";
import { sha256 } from "../store/hash.ts";
import { once } from "../store/idempotency.ts";
import type { Tx } from "../store/store.ts";
import type { ApiContext } from "./context.ts";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type ParamsOf<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export interface Call<Path = string, Query = unknown, Body = unknown> extends ApiContext {
  user: User;
  params: Record<ParamsOf<Path>, string>;
  query: Query;
  body: Body;
  bytes: Buffer;
  /** Aborts when the client goes away. */
  signal: AbortSignal;
  http: Context;
  /** Makes the call's change in one transaction, and only once for an `Idempotency-Key`. */
  command<Result>(act: (tx: Tx) => Promise<Result>): Promise<Result>;
}

interface Description<Query, Body, Reply> {
  summary: string;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The media type of a body that the handler takes as `bytes`. */
  upload?: string;
  /** A schema for JSON, or the media type of a reply that the handler builds. With neither, 204. */
  reply?: z.ZodType<Reply> | string;
  status?: 201;
}

/** Routes are data, so the router, the OpenAPI document and the tests all read the same list. */
export interface Route extends Description<unknown, unknown, unknown> {
  method: Method;
  path: string;
  respond(context: ApiContext, c: Context, user: User): Promise<Response>;
}

export function route<Line extends `${Method} /${string}`, Query = undefined, Body = undefined, Reply = void>(
  line: Line,
  description: Description<Query, Body, Reply>,
  handle: (call: Call<Line, Query, Body>) => Promise<NoInfer<Reply> | Response> | NoInfer<Reply>,
): Route {
  const [method, path] = line.split(" ") as [Method, string];
  return {
    ...description,
    method,
    path,
    async respond(context, c, user) {
      const bytes = Buffer.from(
        description.body || description.upload ? await c.req.arrayBuffer() : new ArrayBuffer(0),
      );
      const key = c.req.header("Idempotency-Key");
      const attempt = key && {
        key: `${user.id} ${key}`,
        request: `${method} ${c.req.path} ${sha256(bytes)}`,
      };
      const reply = await handle({
        ...context,
        user,
        params: c.req.param() as Record<ParamsOf<Line>, string>,
        query: (description.query && validate(description.query, c.req.query())) as Query,
        body: (description.body &&
          validate(description.body, parseBody(new TextDecoder().decode(bytes)))) as Body,
        bytes,
        signal: c.req.raw.signal,
        http: c,
        command: (act) =>
          context.store.transact((tx) => (attempt ? once(tx, attempt, () => act(tx)) : act(tx))),
      });
      if (reply instanceof Response) return reply;
      return reply === undefined ? c.body(null, 204) : c.json(reply as object, description.status ?? 200);
    },
  };
}

export const Paging = z.object({
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(500).default(50),
});

export function listOf<Item>(
  item: z.ZodType<Item>,
): z.ZodType<{ items: readonly Item[]; nextCursor?: string }> {
  return z.object({ items: z.array(item), nextCursor: z.string().optional() });
}

export function validate<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const isTooLong = parsed.error.issues.some(
    (issue) => issue.code === "too_big" && issue.origin === "string",
  );
  throw new Problem(isTooLong ? "too_large" : "invalid", describeIssues(parsed.error));
}

function parseBody(text: string): unknown {
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold a key.
    throw new Problem("invalid", "The request's body is not valid JSON. Send a JSON object.");
  }
}
