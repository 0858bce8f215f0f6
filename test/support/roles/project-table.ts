import { stringify } from "yaml";
import type { Request, Table } from "./rows.ts";
import type { World } from "./world.ts";

const RULE = { name: "No secrets", type: "secrets", action: "block" };
const MODEL = { elements: [], relationships: [], decisions: [] };
const RENAME = { body: { name: "Renamed" } };
const HOOK = { kind: "webhook", url: "https://hooks.test/ridealong" };

async function spareProject({ api, people }: World): Promise<Request> {
  const { id } = await api.post("/projects", { name: "Spare" });
  for (const role of ["viewer", "editor", "owner"] as const)
    await api.post(`/projects/${id}/members`, { userId: people[role].id, role });
  return { ids: { id } };
}

// biome-ignore format: a table reads best with a line for each route
export const PROJECT_ROUTES: Table = {
  "GET /projects": ["signed_in", 200, null],
  "POST /projects": ["admin", 201, "project.created", { body: { name: "New" } }],
  "GET /projects/{id}": ["viewer", 200, null],
  "PATCH /projects/{id}": ["owner", 200, "project.changed", RENAME],
  "GET /projects/{id}/dependents": ["viewer", 200, null],
  "DELETE /projects/{id}": ["admin, in a project", 204, "project.deleted", spareProject],
  "DELETE /runs/{id}": ["owner", 204, "run.deleted", async ({ make }) => ({ ids: { id: (await make.cancelledRun()).id } })],
  "GET /projects/{id}/branches": ["viewer", 200, null],
  "POST /projects/{id}/test": ["owner", 200, null],
  "POST /repository-tests": ["admin", 200, null, ({ repository }) => ({ body: { url: repository.path } })],
  "GET /projects/{id}/audit": ["owner", 200, null],

  "GET /projects/{id}/members": ["viewer", 200, null],
  "POST /projects/{id}/members": ["owner", 201, "member.added", async ({ make }) => ({ body: { userId: await make.user(), role: "editor" } })],
  "GET /projects/{id}/members/{userId}": ["viewer", 200, null],
  "PATCH /projects/{id}/members/{userId}": ["owner", 200, "member.changed", { body: { role: "editor" } }],
  "DELETE /projects/{id}/members/{userId}": ["owner", 204, "member.removed", async ({ make }) => ({ ids: { userId: await make.member() } })],

  "GET /projects/{id}/rules": ["viewer", 200, null],
  "PUT /projects/{id}/rules": ["owner", 200, "rules.changed", { body: { rules: [RULE] } }],
  "GET /projects/{id}/rules/yaml": ["viewer", 200, null],
  "PUT /projects/{id}/rules/yaml": ["owner", 200, "rules.changed", { body: stringify({ rules: [RULE] }) }],
  "POST /projects/{id}/rule-tests": ["owner", 200, null, { body: { rule: RULE, file: { path: "a.md", content: "a" } } }],
  "GET /projects/{id}/checks": ["viewer", 200, null],
  "PUT /projects/{id}/checks": ["admin, in a project", 200, "checks.changed", { body: { checks: [] } }],
  "POST /projects/{id}/checks/draft": ["admin, in a project", 200, null],
  "POST /projects/{id}/checks/trials": ["admin, in a project", 200, null, { body: { check: "absent" } }],
  "GET /projects/{id}/sandbox": ["viewer", 200, null],
  "PUT /projects/{id}/sandbox": ["admin, in a project", 200, "sandbox.changed", { body: { shell: false } }],
  "POST /projects/{id}/sandbox/hosts": ["admin, in a project", 200, "sandbox.changed", { body: { host: "mirror.test" } }],
  "GET /projects/{id}/usage": ["viewer", 200, null],
  "GET /projects/{id}/usage.csv": ["viewer", 200, null],
  "GET /projects/{id}/feedback": ["viewer", 200, null],
  "PUT /projects/{id}/feedback": ["owner", 200, "feedback.changed", { body: { enabled: false } }],

  "GET /projects/{id}/architecture": ["viewer", 200, null],
  "PUT /projects/{id}/architecture": ["editor", 200, "architecture.changed", { body: MODEL }],
  "GET /projects/{id}/architecture/yaml": ["viewer", 200, null],
  "PUT /projects/{id}/architecture/yaml": ["editor", 200, "architecture.changed", { body: stringify(MODEL) }],
  "POST /projects/{id}/architecture/preview": ["editor", 200, null, { body: stringify(MODEL) }],
  "POST /projects/{id}/architecture/draft": ["editor", 200, null],

  "GET /projects/{id}/memories": ["viewer", 200, null],
  "POST /projects/{id}/memories": ["editor", 201, "memory.created", ({ inputs }) => ({ body: inputs.memory() })],
  "GET /projects/{id}/memories/{memoryId}": ["viewer", 200, null],
  "PATCH /projects/{id}/memories/{memoryId}": ["editor", 200, "memory.changed", { body: { kind: "pitfall" } }],
  "DELETE /projects/{id}/memories/{memoryId}": ["editor", 204, "memory.deleted", async ({ make }) => ({ ids: { memoryId: await make.memory() } })],

  "GET /projects/{id}/channels": ["owner", 200, null],
  "POST /projects/{id}/channels": ["owner", 201, "channel.created", { body: HOOK }],
  "GET /projects/{id}/channels/{channelId}": ["owner", 200, null],
  "PATCH /projects/{id}/channels/{channelId}": ["owner", 200, "channel.changed", RENAME],
  "DELETE /projects/{id}/channels/{channelId}": ["owner", 204, "channel.deleted", async ({ make }) => ({ ids: { channelId: await make.channel() } })],
  "POST /projects/{id}/channels/{channelId}/test": ["owner", 200, null],
  "GET /projects/{id}/channels/{channelId}/deliveries": ["owner", 200, null],

  "GET /projects/{id}/schedules": ["viewer", 200, null],
  "POST /projects/{id}/schedules": ["editor", 201, "schedule.created", ({ inputs }) => ({ body: inputs.schedule })],
  "GET /schedules/{id}": ["viewer", 200, null],
  "PATCH /schedules/{id}": ["editor", 200, "schedule.changed", RENAME],
  "DELETE /schedules/{id}": ["editor", 204, "schedule.deleted", async ({ make }) => ({ ids: { id: await make.schedule() } })],
  "POST /schedules/{id}/pause": ["editor", 200, "schedule.paused"],
  "POST /schedules/{id}/resume": ["editor", 200, "schedule.resumed"],
  "POST /schedules/{id}/run": ["editor", 201, null, async ({ make }) => ({ ids: { id: await make.schedule() } })],
  "GET /schedules/{id}/history": ["viewer", 200, null],
  "POST /schedule-previews": ["signed_in", 200, null, { body: { cron: "0 9 * * *", timeZone: "UTC" } }],
};
