import type { TestPerson } from "../people.ts";
import type { Request, Table } from "./rows.ts";
import type { World } from "./world.ts";

const RENAME = { body: { name: "Renamed" } };
const password = "a password for tests";

const spare =
  (thing: "user" | "provider" | "agent" | "profile" | "connector") =>
  async ({ make }: World): Promise<Request> => ({ ids: { id: await make[thing]() } });

async function invitation({ api, inputs }: World) {
  const { link } = await api.post("/users", inputs.user());
  return { body: { token: new URL(link.url).hash.slice(1), password } };
}

let credentials: Promise<Request> | undefined;

/** Made once, since hashing a password is slow on purpose. */
function signIn(world: World): Promise<Request> {
  credentials ??= invitation(world)
    .then(({ body }) => world.api.post("/password-links/use", body))
    .then(({ email }) => ({ body: { email, password } }));
  return credentials;
}

const ownToken = (_world: World, { token }: TestPerson): Request => ({ ids: { id: token.id } });

// biome-ignore format: a table reads best with a line for each route
export const SERVER_ROUTES: Table = {
  "GET /sign-in-methods": ["anyone", 200, null],
  "POST /session": ["anyone", 200, null, signIn],
  "DELETE /session": ["signed_in", 204, null, async (_world, caller) => ({ cookie: await caller.signIn() })],
  "POST /password-links/check": ["anyone", 200, null, invitation],
  "POST /password-links/use": ["anyone", 200, "user.joined", invitation],

  "GET /me": ["signed_in", 200, null],
  "PATCH /me": ["signed_in", 200, "user.changed", RENAME],
  "PUT /me/password": ["signed_in", 204, "password.changed", { body: { password } }],
  "POST /login-links": ["signed_in", 201, "login_link.created"],
  "GET /tokens": ["signed_in", 200, null],
  "POST /tokens": ["signed_in", 201, "token.created", { body: { name: "Script" } }],
  "GET /tokens/{id}": ["signed_in", 200, null, ownToken],
  "DELETE /tokens/{id}": ["signed_in", 204, "token.revoked", ownToken],

  "GET /users": ["admin", 200, null],
  "POST /users": ["admin", 201, "user.invited", ({ inputs }) => ({ body: inputs.user() })],
  "GET /users/{id}": ["admin", 200, null],
  "PATCH /users/{id}": ["admin", 200, "user.changed", RENAME],
  "DELETE /users/{id}": ["admin", 204, "user.removed", spare("user")],
  "POST /users/{id}/password-links": ["admin", 201, "password_link.created"],
  "POST /users/{id}/login-links": ["admin", 201, "login_link.created"],
  "GET /audit": ["admin", 200, null],

  "GET /providers": ["signed_in", 200, null],
  "POST /providers": ["admin", 201, "provider.created", ({ inputs }) => ({ body: inputs.provider })],
  "GET /providers/{id}": ["signed_in", 200, null],
  "PATCH /providers/{id}": ["admin", 200, "provider.changed", RENAME],
  "GET /providers/{id}/dependents": ["admin", 200, null],
  "DELETE /providers/{id}": ["admin", 204, "provider.deleted", spare("provider")],
  "POST /providers/{id}/test": ["admin", 200, null, { body: { model: "stand-in-large" } }],
  "GET /providers/{id}/models": ["admin", 200, null],
  "GET /providers/{id}/model-facts": ["admin", 200, null, { query: "?model=stand-in-large" }],
  "GET /environment-keys": ["admin", 200, null],

  "GET /agent-kinds": ["signed_in", 200, null],
  "GET /agents": ["signed_in", 200, null],
  "POST /agents": ["admin", 201, "agent.created", ({ inputs }) => ({ body: inputs.agent })],
  "GET /agents/{id}": ["signed_in", 200, null],
  "PATCH /agents/{id}": ["admin", 200, "agent.changed", RENAME],
  "GET /agents/{id}/dependents": ["admin", 200, null],
  "DELETE /agents/{id}": ["admin", 204, "agent.deleted", spare("agent")],
  "POST /agents/{id}/install": ["admin", 200, null],
  "POST /agents/{id}/test": ["admin", 200, null, ({ inputs }) => ({ body: inputs.profile })],

  "GET /profiles": ["signed_in", 200, null],
  "POST /profiles": ["admin", 201, "profile.created", ({ inputs }) => ({ body: inputs.profile })],
  "GET /profiles/{id}": ["signed_in", 200, null],
  "PATCH /profiles/{id}": ["admin", 200, "profile.changed", RENAME],
  "GET /profiles/{id}/dependents": ["admin", 200, null],
  "DELETE /profiles/{id}": ["admin", 204, "profile.deleted", spare("profile")],

  "GET /connectors": ["signed_in", 200, null],
  "POST /connectors": ["admin", 201, "connector.created", ({ inputs }) => ({ body: inputs.connector })],
  "GET /connectors/{id}": ["signed_in", 200, null],
  "PATCH /connectors/{id}": ["admin", 200, "connector.changed", RENAME],
  "GET /connectors/{id}/dependents": ["admin", 200, null],
  "DELETE /connectors/{id}": ["admin", 204, "connector.deleted", spare("connector")],
  "POST /connectors/{id}/test": ["admin", 200, null],
};
