import type { Context } from "hono";
import { z } from "zod";
import type { User } from "../protocol/accounts.ts";
import type { AuditAction } from "../protocol/api/audit.ts";
import { excessIn } from "../protocol/json.ts";
import { Problem } from "../protocol/problem.ts";
import { faultsIn } from "../protocol/text.ts";
import { transactRemoval } from "../retention/service.ts";
import { sha256 } from "../store/hash.ts";
import { once } from "../store/idempotency.ts";
import type { Reader, Tx } from "../store/store.ts";
import {
  type Access,
  type Admitted,
  admit,
  assertStillThere,
  isRole,
  nounIn,
  type Scope,
  usualScope,
} from "./access.ts";
import { audited } from "./audited.ts";
import type { ApiContext } from "./context.ts";
import { say } from "./messages.ts";
import { assertMatches, type ReadVersioned, versionOf } from "./versions.ts";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type ParamsOf<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

type Params<Path> = Record<ParamsOf<Path>, string>;

export interface Call<Path = string, Query = unknown, Body = unknown, Caller = User> extends ApiContext {
  user: Caller;
  /** The personal API token that the call came with. */
  token?: Admitted["token"];
  isOperator?: boolean;
  params: Params<Path>;
  query: Query;
  body: Body;
  bytes: Buffer;
  /** Aborts when the client goes away. */
  signal: AbortSignal;
  http: Context;
  /** Makes the call's change and its audit entry in one transaction, and only once for an `Idempotency-Key`. */
  command<Result>(act: (tx: Tx) => Promise<Result>): Promise<Result>;
  /** For a reply that stays open. Throws what the same request would be refused with now. */
  assertStillAllowed(): Promise<void>;
}

interface Description<Query, Body, Reply> {
  summary: string;
  /** A role is looked for in the project of the path's `:id`, or else of the body's `projectId`. */
  access: Access;
  /** What a personal token needs, where that is not what the method and `access` suggest. */
  scope?: Scope;
  /** What `command` records, on a route that changes settings or membership. */
  audit?: AuditAction;
  /** Reads what a save would replace, by the path's `:id` or else the caller's. A GET then gives an `ETag`, and `command` obeys `If-Match`. */
  versioned?: ReadVersioned;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The media type of a body that the handler takes as `bytes`. */
  upload?: string;
  /** A schema for JSON, or the media type of a reply that the handler builds. With neither, 204. */
  reply?: z.ZodType<Reply> | string;
  status?: 201;
}

/** Reads what a route changes, before and after, for the audit entry's name and fields. Creating needs none. */
export type ReadSubject<Path> = (
  reader: Reader,
  params: Params<Path>,
  user: User,
) => Promise<object> | object;

/** Routes are data, so the router, the OpenAPI document and the tests all read the same list. */
export interface Route extends Description<unknown, unknown, unknown> {
  method: Method;
  path: string;
  respond(context: ApiContext, c: Context): Promise<Response>;
}

export function route<
  Line extends `${Method} /${string}`,
  Who extends Access,
  Query = undefined,
  Body = undefined,
  Reply = void,
>(
  line: Line,
  description: Description<Query, Body, Reply> & { access: Who; subject?: ReadSubject<NoInfer<Line>> },
  handle: (
    call: Call<Line, Query, Body, Who extends "anyone" ? undefined : User>,
  ) => Promise<NoInfer<Reply> | Response> | NoInfer<Reply>,
): Route {
  const [method, path] = line.split(" ") as [Method, string];
  const { access, audit, subject, versioned } = description;
  const { scope = usualScope(method, access) } = description;
  const takesBody = Boolean(description.body || description.upload);
  const isRemoval = method === "DELETE";
  return {
    ...description,
    method,
    path,
    scope,
    async respond(context, c) {
      const params = c.req.param() as Params<Line>;
      const readBytes = async (): Promise<Buffer> =>
        Buffer.from(takesBody ? await c.req.arrayBuffer() : new ArrayBuffer(0));
      const admitCaller = (): Promise<Admitted | undefined> =>
        admit(context, c, { access, scope }, async () => {
          const noun = nounIn(path);
          if (noun) return { noun, id: c.req.param("id") ?? "" };
          if (!isRole(access)) return undefined;
          return { noun: "project", id: validate(InProject, parseBody(await readBytes())).projectId };
        });

      // A body can be slow to come, so the caller is checked before it is read, and again after.
      if (takesBody) await admitCaller();
      const bytes = await readBytes();
      const { user, token, isOperator, target, projectId } = (await admitCaller()) ?? {};

      const readVersion =
        versioned &&
        (async (reader: Reader) =>
          versionOf(await versioned(reader, c.req.param("id") ?? user?.id ?? "", c.req.param())));
      // Before the content, so that a save in between makes the tag too old, and never too new.
      if (readVersion && method === "GET") c.header("ETag", await readVersion(context.store));
      const ifMatch = c.req.header("If-Match");

      const key = c.req.header("Idempotency-Key");
      const attempt = user &&
        key && { key: `${user.id} ${key}`, request: `${method} ${c.req.path} ${sha256(bytes)}` };
      const recorded = <Result>(tx: Tx, act: () => Promise<Result>): Promise<Result> => {
        if (!user || !audit) return act();
        const read = subject && (() => subject(tx, params, user));
        return audited(tx, { action: audit, by: user, projectId, read, isRemoval }, act);
      };
      const transact: Call["command"] = (work) =>
        isRemoval ? transactRemoval(context, work) : context.store.transact(work);
      const reply = await handle({
        ...context,
        user: user as Who extends "anyone" ? undefined : User,
        token,
        isOperator,
        params,
        query: (description.query && validate(description.query, c.req.query())) as Query,
        body: (description.body && validate(description.body, parseBody(bytes))) as Body,
        bytes,
        signal: c.req.raw.signal,
        http: c,
        command: (act) =>
          transact((tx) => {
            const change = (): ReturnType<typeof act> =>
              recorded(tx, async () => {
                // What is read is locked, so of two saves from one version only the first gets through.
                if (readVersion && ifMatch !== undefined) assertMatches(ifMatch, await readVersion(tx));
                const result = await act(tx);
                if (target && !isRemoval) await assertStillThere(tx, target);
                return result;
              });
            return attempt ? once(tx, attempt, change) : change();
          }),
        assertStillAllowed: async () => void (await admitCaller()),
      });
      if (reply instanceof Response) return reply;
      return reply === undefined ? c.body(null, 204) : c.json(reply as object, description.status ?? 200);
    },
  };
}

const InProject = z.object({ projectId: z.string() });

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
  const parsed = schema.safeParse(given, { reportInput: true });
  if (parsed.success) return parsed.data;
  const isTooLong = parsed.error.issues.some(
    (issue) => issue.code === "too_big" && issue.origin === "string",
  );
  throw new Problem(isTooLong ? "too_large" : "invalid", faultsIn(parsed.error));
}

function parseBody(bytes: Buffer): unknown {
  const text = new TextDecoder().decode(bytes);
  const excess = excessIn(text);
  if (excess) throw new Problem("invalid", excess);
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold a key.
    throw new Problem("invalid", say("request.not_json"));
  }
}
