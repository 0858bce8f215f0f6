import { SHOP } from "./architecture.ts";
import { startMcpServer } from "./mcp-server.ts";
import { call } from "./model-server/turns.ts";
import { addPerson } from "./people.ts";
import { startWithProject } from "./server.ts";
import { ask, edit, finish, propose, write, writeId } from "./steps.ts";
import { startReceiver } from "./webhook-receiver.ts";

const PLAN = {
  summary: "Name the **constants**, as `README.md` asks.",
  steps: [
    { title: "Rename the constants", paths: ["src/"] },
    { title: "Write the guide", paths: ["docs/"] },
  ],
};

const SUMMARY = [
  "Wrote the **guide**, not the ~~book~~. See [the source](https://example.com).",
  "- [x] Set-up\n- [ ] Commands",
  "| File | Lines |\n|---|---|\n| guide.md | 1 |",
  `    ${"npm run build && ".repeat(20)}`,
].join("\n\n");

const CODE =
  '// Counts widgets.\nexport function count(name: string) {\n  return name === "all" ? 2 : null;\n}';

/** A server with one of everything that the page shows, and a run at each point where it needs someone. */
export async function startFurnished() {
  const server = await startWithProject({ profile: { reviewPlan: true } });
  const { api, model, projectId, profileId } = server;
  const project = `/projects/${projectId}`;

  async function planned(task: string) {
    model.script(propose(PLAN));
    return (await api.waiting((await server.start(task)).id)).id;
  }
  async function approved(task: string, ...turns: Parameters<typeof model.script>) {
    const id = await planned(task);
    model.script(...turns);
    await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
    return id;
  }

  const done = await approved("Write the guide", write("docs/guide.md"), finish(SUMMARY));
  await api.ended(done);
  const asking = await approved(
    "Count the widgets",
    call("read_file", { path: "README.md" }),
    write(".env"),
    edit("src/app.ts", "const two = 2;", CODE),
    edit("src/app.ts", "const one = 1;", "const one = 1; // First."),
    ask("Which tone?", ["Plain", "Formal"]),
  );
  await api.waiting(asking);
  const anchor = { writeId: await writeId(api, asking, "src/app.ts"), side: "new", line: 3 };
  await api.post(`/runs/${asking}/comments`, { ...anchor, body: "Return `0`, not null." });
  const held = await approved("Reword the README", write("README.md", "# All new\n"));
  await api.waiting(held);
  const planning = await planned("Name the constants");

  await api.put(`${project}/architecture`, SHOP);
  await api.put(`${project}/checks`, {
    setup: "npm ci",
    checks: [{ name: "lint", command: "npm run lint" }],
  });
  await api.post(`${project}/memories`, { kind: "pitfall", content: "Round last.", elements: ["billing"] });
  await api.post(`${project}/channels`, {
    kind: "slack",
    name: "Team chat",
    url: (await startReceiver()).url,
  });
  const timing = { cron: "30 2 29 2 *", timeZone: "UTC" };
  const schedule = await api.post(`${project}/schedules`, {
    name: "Tidy",
    task: "Tidy up",
    profileId,
    ...timing,
  });
  const mcp = await startMcpServer({ tools: [{ name: "get_issue", description: "Reads an issue." }] });
  const agent = await api.post("/agents", { name: "Ours", kind: "custom", command: "false" });
  const connector = await api.post("/connectors", { name: "Tracker", url: mcp.url, projectIds: [projectId] });
  const member = await addPerson(server, { name: "Reviewer", projectId, role: "editor" });
  const providerId: string = (await api.get(`/profiles/${profileId}`)).providerId;

  return {
    ...server,
    member,
    providerId,
    scheduleId: schedule.id as string,
    agentId: agent.id as string,
    connectorId: connector.id as string,
    runs: { planning, asking, held, done },
  };
}
