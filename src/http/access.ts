import type { Context } from "hono";
import { roleOf } from "../accounts/members.ts";
import type { TokenScope, User } from "../protocol/accounts.ts";
import { isAtLeast, Role } from "../protocol/members.ts";
import { Problem } from "../protocol/problem.ts";
import { keptProjects, keptRuns } from "../store/removals.ts";
import { notFound } from "../store/rows.ts";
import type { Reader } from "../store/store.ts";
import type { ApiContext } from "./context.ts";
import { say } from "./messages.ts";
import { authenticate, type Caller } from "./sign-in/sign-in.ts";

/** Who may call a route. A role is one in the project that the call is about. */
export type Access = "anyone" | "signed_in" | Role | "admin";

/** What a personal token needs for a route. A route that makes a way into an account takes none. */
export type Scope = TokenScope | "none";

const COVERS: Record<TokenScope, Scope[]> = {
  read: ["read"],
  write: ["read", "write"],
  admin: ["read", "write", "admin"],
  people: ["read", "write", "people"],
};

/** For a route that names none, so that a new one is never open to a token by oversight. */
export function usualScope(method: string, access: Access): Scope {
  if (method === "GET") return "read";
  return access === "admin" ? "admin" : "write";
}

/** The thing, named by a call, that settles which project the call is about. */
interface Target {
  noun: "project" | "run" | "schedule";
  id: string;
}

const NOUNS = ["project", "run", "schedule"] as const;

export function nounIn(path: string): Target["noun"] | undefined {
  return NOUNS.find((noun) => path.startsWith(`/${noun}s/:id`));
}

export function isRole(access: Access): access is Role {
  return Role.safeParse(access).success;
}

export interface Admitted extends Caller {
  target?: Target;
  projectId?: string;
}

/** Throws unless the caller may make the call. A route that is open to anyone has no caller. */
export async function admit(
  context: ApiContext,
  c: Context,
  { access, scope }: { access: Access; scope: Scope },
  findTarget: () => Promise<Target | undefined>,
): Promise<Admitted | undefined> {
  if (access === "anyone") return undefined;
  const caller = await authenticate(context, c);
  const { user, token } = caller;
  c.set("userId", user.id);
  const place =
    access === "signed_in" ? {} : await requireAccess(context.store, user, access, await findTarget());
  if (!token) return { ...caller, ...place };

  if (scope === "none") throw needsSession();
  if (!COVERS[token.scope].includes(scope))
    throw new Problem("forbidden", say("token.scope_needed", { needed: scope, scope: token.scope }));
  // In a project's settings an admin may choose more than an owner, such as a path on the server.
  const isMereOwner = access === "owner" && scope === "write" && token.scope !== "admin";
  return { user: isMereOwner ? { ...user, isAdmin: false } : user, token, ...place };
}

/** Revoking a stolen token must be the end of it, so a token opens no account and makes no admin. */
export function needsSession(): Problem {
  return new Problem("forbidden", say("token.needs_session"));
}

async function requireAccess(
  reader: Reader,
  user: User,
  needed: Role | "admin",
  target: Target | undefined,
): Promise<Pick<Admitted, "target" | "projectId">> {
  if (!target) requireAdmin(user);
  return { target, projectId: target && (await requireRole(reader, user, target, needed)) };
}

function requireAdmin(user: User): void {
  if (!user.isAdmin) throw new Problem("forbidden", say("access.admin_only"));
}

/** Returns the project's id. To an outsider, a thing that exists and one that does not look the same. */
async function requireRole(
  reader: Reader,
  user: User,
  target: Target,
  needed: Role | "admin",
): Promise<string> {
  const projectId = await projectIdOf(reader, target);
  const role = await roleOf(reader, user, projectId ?? "");
  if (!projectId || !role) throw notFound(target.noun, target.id);
  if (needed === "admin") requireAdmin(user);
  else if (!isAtLeast(role, needed)) {
    throw new Problem(
      "forbidden",
      say("access.role_needed", { needed: say(`role.${needed}`), role: say(`role.${role}`) }),
    );
  }
  return projectId;
}

/** For the end of a transaction, which may have waited its turn behind one that deleted the target. */
export async function assertStillThere(reader: Reader, target: Target): Promise<void> {
  if (!(await projectIdOf(reader, target))) throw notFound(target.noun, target.id);
}

async function projectIdOf({ db }: Reader, { noun, id }: Target): Promise<string | undefined> {
  const queries = {
    project: () => db.selectFrom("projects").select("id").where("id", "=", id).where(keptProjects),
    run: () => db.selectFrom("runs").select("project_id as id").where("id", "=", id).where(keptRuns),
    schedule: () => db.selectFrom("schedules").select("project_id as id").where("id", "=", id),
  };
  return (await queries[noun]().executeTakeFirst())?.id;
}
