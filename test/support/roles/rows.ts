import type { AuditAction } from "../../../src/protocol/api/audit.ts";
import type { TestPerson } from "../people.ts";
import type { World } from "./world.ts";

export const CALLERS = ["anonymous", "outsider", "viewer", "editor", "owner", "admin"] as const;

/** What each of the callers gets, in that order. */
export const OUTCOMES = {
  anyone: ["through", "through", "through", "through", "through", "through"],
  signed_in: [401, "through", "through", "through", "through", "through"],
  viewer: [401, 404, "through", "through", "through", "through"],
  editor: [401, 404, 403, "through", "through", "through"],
  owner: [401, 404, 403, 403, "through", "through"],
  admin: [401, 403, 403, 403, 403, "through"],
  "admin, in a project": [401, 404, 403, 403, 403, "through"],
} as const;

/** The scopes that open each kind of route to a personal token. */
export const OPENED_BY = {
  read: ["read", "write", "admin", "people"],
  write: ["write", "admin", "people"],
  admin: ["admin"],
  people: ["people"],
  none: [],
};

const UNUSUAL_SCOPES: Record<string, keyof typeof OPENED_BY> = {
  "POST /users": "people",
  "PATCH /users/{id}": "people",
  "DELETE /users/{id}": "people",
  "POST /users/{id}/password-links": "none",
  "POST /users/{id}/login-links": "none",
  "POST /login-links": "none",
  "POST /tokens": "none",
  "PUT /me/password": "none",
};

export function scopeOf(line: string, [who]: Row): keyof typeof OPENED_BY {
  return (
    UNUSUAL_SCOPES[line] ?? (line.startsWith("GET") ? "read" : who.startsWith("admin") ? "admin" : "write")
  );
}

export interface Request {
  /** For the path's placeholders, by name. */
  ids?: Record<string, string>;
  query?: string;
  body?: object | string;
  /** In place of the caller's usual session. */
  cookie?: string;
}

type Prepare = (world: World, caller: TestPerson) => Request | Promise<Request>;

/** `prepare` is asked again after each call that gets through, since that may use its things up. */
export type Row = [
  who: keyof typeof OUTCOMES,
  status: number,
  /** The audit entry that it leaves. Only a route that changes no setting has none. */
  audit: AuditAction | null,
  prepare?: Prepare | Request,
];

export type Table = Record<string, Row>;
