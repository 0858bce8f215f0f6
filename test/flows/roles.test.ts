import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { WebSocket } from "ws";
import { AuditAction, type AuditEntry } from "../../src/protocol/api/audit.ts";
import { openAs, sendAs } from "../support/people.ts";
import { PROJECT_ROUTES } from "../support/roles/project-table.ts";
import {
  CALLERS,
  OPENED_BY,
  OUTCOMES,
  type Request,
  type Row,
  scopeOf,
  type Table,
} from "../support/roles/rows.ts";
import { RUN_ROUTES } from "../support/roles/run-table.ts";
import { SERVER_ROUTES } from "../support/roles/server-table.ts";
import { createWorld, type World } from "../support/roles/world.ts";
import { startRidealong } from "../support/server.ts";

const TABLE: Table = { ...SERVER_ROUTES, ...PROJECT_ROUTES, ...RUN_ROUTES };

it("has a row for each route in the OpenAPI document, which says the same of it", async () => {
  const { api, url } = await startRidealong();
  expect((await sendAs(url, undefined, "GET", "/openapi.json")).status).toBe(401);
  const paths: Record<string, Record<string, Record<string, string>>> = (await api.get("/openapi.json"))
    .paths;

  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => [`${method.toUpperCase()} ${path}`, route["x-access"]]),
  );

  const written = Object.entries(TABLE).map(([line, [who]]) => [line, who.split(",")[0]]);
  expect(Object.fromEntries(described)).toEqual(Object.fromEntries(written));
});

it("has a row that leaves each kind of audit entry", () => {
  const left = Object.values(TABLE).map(([, , audit]) => audit);
  expect(AuditAction.options.filter((action) => !left.includes(action))).toEqual([]);
});

it("answers every route for every caller as the table says, and audits every change", async () => {
  const world = await createWorld();
  for (const [line, row] of Object.entries(TABLE)) await tryRow(world, line, row);
}, 300_000);

it("lets a token of each scope through only where its scope and its person's role both allow", async () => {
  const world = await createWorld();
  const { paths } = await world.api.get("/openapi.json");
  const tokens = [];
  for (const [name, person] of Object.entries(world.people)) {
    for (const scope of name === "admin" ? OPENED_BY.read : ["read", "write"])
      tokens.push({ name, person, scope, api: (await person.createToken(scope)).api });
  }

  for (const [line, row] of Object.entries(TABLE)) {
    const [who, status, , prepare = {}] = row;
    const [method = "", template = ""] = line.split(" ");
    // A stream is admitted as any other read is, and has no end to wait for.
    if (who === "anyone" || /\/(socket|stream)$/.test(line)) continue;
    const { requestBody, "x-scope": described } = paths[template][method.toLowerCase()];
    expect.soft(described, line).toBe(scopeOf(line, row));

    let request: Request | undefined;
    for (const { name, person, scope, api } of tokens) {
      // The route that revokes a token needs one that is not in use.
      if (line === "DELETE /tokens/{id}") Object.assign(person, await person.createToken("read"));
      if (!request || (who === "signed_in" && typeof prepare === "function"))
        request = typeof prepare === "function" ? await prepare(world, person) : prepare;
      const byRole = OUTCOMES[who][CALLERS.indexOf(name as (typeof CALLERS)[number])];
      const isOpen = byRole === "through" && (OPENED_BY[scopeOf(line, row)] as string[]).includes(scope);
      // A body is checked after the caller, so one that is no object shows who gets through, and changes nothing.
      const body = isOpen && requestBody ? "nonsense" : request.body;
      const reply = await api.send(method, pathOf(world, line, request) + (request.query ?? ""), body);

      const label = `${line}, as ${name} with ${scope}: ${reply.text}`;
      if (isOpen) expect.soft(reply.status, label).toBe(requestBody ? 422 : status);
      else if (byRole !== "through") expect.soft(reply.status, label).toBe(byRole);
      else
        expect
          .soft([reply.status, reply.body?.code], label)
          .toEqual([403, expect.stringMatching(/^token\./)]);
      if (isOpen && !requestBody && method !== "GET") request = undefined;
    }
  }
}, 300_000);

/** Refusals come first, so the call that then gets through also shows that they used nothing up. */
async function tryRow(world: World, line: string, [who, status, audit, prepare = {}]: Row) {
  let request: Request | undefined;
  let entries: AuditEntry[] = [];
  for (const [place, name] of CALLERS.entries()) {
    const caller = world.people[name === "anonymous" ? "outsider" : name];
    const label = `${line}, as ${name}`;
    const outcome = OUTCOMES[who][place];
    if (!request || (who === "signed_in" && name === "outsider")) {
      request = typeof prepare === "function" ? await prepare(world, caller) : prepare;
      entries = await latestEntries(world, line);
    }
    const cookie = name === "anonymous" ? undefined : (request.cookie ?? caller.cookie);
    const reply = await send(world, cookie, line, request);
    expect.soft(reply.status, `${label}: ${reply.text}`).toBe(outcome === "through" ? status : outcome);

    if (outcome === 403) expect.soft(reply.text, label).toContain(who.split(",")[0]);
    if (outcome === 404) expect.soft(reply, label).toEqual(await forMissing(world, cookie, line, request));
    if (outcome !== "through") continue;
    const added = (await latestEntries(world, line)).filter(({ id }) =>
      entries.every((old) => old.id !== id),
    );
    expect.soft(added, label).toMatchObject(audit ? [{ action: audit }] : []);
    if (audit && who !== "anyone") expect.soft(added[0]?.by.id, label).toBe(caller.id);
    request = undefined;
  }
}

async function latestEntries({ api }: World, line: string): Promise<AuditEntry[]> {
  return line.startsWith("GET") ? [] : (await api.get("/audit?limit=10")).items;
}

/** The reply to the same request about a thing that does not exist, with the real id written back in. */
async function forMissing(world: World, cookie: string | undefined, line: string, request: Request) {
  const missing = randomUUID();
  const real = pathOf(world, line, request).split("/")[2] ?? world.projectId;
  const body = line === "POST /runs" ? { ...world.inputs.heldRun, projectId: missing } : request.body;
  const reply = await send(world, cookie, line, { ...request, body, ids: { ...request.ids, id: missing } });
  return { ...reply, text: reply.text.replaceAll(missing, real) };
}

function pathOf({ usual }: World, line: string, { ids = {} }: Request): string {
  return line
    .replace(/^\w+ /, "")
    .replace(/(?<=([\w-]*)\}?\/)\{(\w+)\}/g, (_, before, name) => ids[name] ?? usual[before] ?? "");
}

async function send(world: World, cookie: string | undefined, line: string, request: Request) {
  const [method = ""] = line.split(" ");
  const path = pathOf(world, line, request) + (request.query ?? "");
  if (line.endsWith("/socket")) return shakeHands(`${world.url}/api/v1${path}`, cookie);
  if (!line.endsWith("/stream")) return sendAs(world.url, cookie, method, path, request.body);

  const response = await openAs(world.url, cookie, method, path);
  if (!response.ok) return { status: response.status, text: await response.text() };
  await response.body?.cancel();
  return { status: response.status, text: "" };
}

function shakeHands(url: string, cookie: string | undefined): Promise<{ status: number; text: string }> {
  const socket = new WebSocket(url, { headers: cookie ? { cookie } : {} });
  return new Promise((resolve, reject) => {
    socket.on("error", reject);
    socket.once("message", () => {
      socket.close();
      resolve({ status: 101, text: "" });
    });
    socket.on("unexpected-response", async (_request, response) =>
      resolve({ status: response.statusCode ?? 0, text: await text(response) }),
    );
  });
}
