import { randomUUID } from "node:crypto";
import type { Role } from "../../src/protocol/members.ts";
import { type ApiClient, createApiClient } from "./api-client.ts";

interface PersonOptions {
  name?: string;
  isAdmin?: boolean;
  /** With `role`, the project that they are a member of. */
  projectId?: string;
  role?: Role;
}

export type TestPerson = Awaited<ReturnType<typeof addPerson>>;

/** Invites a person and signs them in. Their `api` uses a token of their own, and `cookie` is their session. */
export async function addPerson(
  { url, api: admin }: { url: string; api: ApiClient },
  { projectId, role, isAdmin = false, name = nameFor(isAdmin ? "admin" : role) }: PersonOptions = {},
) {
  const email = `${randomUUID().slice(0, 8)}@example.com`;
  const id: string = (await admin.post("/users", { name, email, isAdmin })).id;
  if (role) await admin.post(`/projects/${projectId}/members`, { userId: id, role });

  const loginLink = async (): Promise<string> => (await admin.post(`/users/${id}/login-links`)).url;
  async function signIn(): Promise<string> {
    const response = await fetch(await loginLink(), { redirect: "manual", headers: { connection: "close" } });
    return response.headers.get("set-cookie")?.split(";")[0] ?? "";
  }
  const cookie = await signIn();
  async function createToken(scope: string, more?: object) {
    const created = await sendAs(url, cookie, "POST", "/tokens", { name: "Tests", scope, ...more });
    const token: { id: string; token: string; expiresAt: string } = JSON.parse(created.text);
    return { token, api: createApiClient(() => url, token.token) };
  }
  return {
    id,
    name,
    email,
    cookie,
    loginLink,
    signIn,
    createToken,
    ...(await createToken(isAdmin ? "admin" : "write")),
  };
}

/** A request as the page makes it, with a session's cookie or with none. A string is sent as it is. */
export function openAs(
  url: string,
  cookie: string | undefined,
  method: string,
  path: string,
  body?: unknown,
) {
  return fetch(`${url}/api/v1${path}`, {
    method,
    headers: { connection: "close", ...(cookie && { cookie }) },
    body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
  });
}

export async function sendAs(...request: Parameters<typeof openAs>) {
  const response = await openAs(...request);
  return { status: response.status, text: await response.text() };
}

function nameFor(role = "outsider"): string {
  return role.charAt(0).toUpperCase() + role.slice(1);
}
