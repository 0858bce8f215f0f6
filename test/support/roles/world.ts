import { startMcpServer } from "../mcp-server.ts";
import { call } from "../model-server/turns.ts";
import { resolveTestNames } from "../names.ts";
import { addPerson } from "../people.ts";
import { MODEL_KEY } from "../server.ts";
import { ask, propose, write, writeId } from "../steps.ts";
import { startReceiver } from "../webhook-receiver.ts";
import { startWithForge } from "../with-forge.ts";

export type World = Awaited<ReturnType<typeof createWorld>>;

const PLAN = { summary: "Write the guide.", steps: [{ title: "Write it", paths: ["docs/"] }] };

/** A server with a person in each role, and a way to make a real one of everything that a route can name. */
export async function createWorld() {
  resolveTestNames();
  const ready = await startWithForge({ project: { maxConcurrentRuns: 1_000 } });
  const { api, model, projectId, profileId } = ready;
  const [receiver, mcp] = [await startReceiver(), await startMcpServer({ tools: [{ name: "search" }] })];
  const inProject = `/projects/${projectId}`;
  const idOf = async (path: string, body: object): Promise<string> => (await api.post(path, body)).id;

  // Every run comes to a wait, so none keeps the server busy.
  model.respond(({ text, step, tools }) => {
    if (tools.length === 1) return call(tools[0] ?? "");
    const turns = text.includes("Plan it") ? [propose(PLAN), write("outside.md")] : [write("a.md")];
    return turns[step] ?? ask();
  });
  const reviewing = await ready.createProfile({ reviewPlan: true });
  const gated = await ready.createProfile({ startGate: "always" });

  let count = 0;
  const inputs = {
    provider: { name: "Spare", kind: "anthropic", baseUrl: model.baseUrl, apiKey: MODEL_KEY },
    profile: { name: "Spare", providerId: (await api.get(`/profiles/${profileId}`)).providerId, model: "m" },
    agent: { name: "Spare", kind: "custom", command: "false" },
    connector: { name: "Tracker", url: mcp.url, allProjects: true },
    schedule: { name: "Yearly", profileId: gated, task: "Tidy up", cron: "0 0 29 2 *", timeZone: "UTC" },
    heldRun: { projectId, profileId: gated, task: "Tidy up" },
    user: () => ({ name: "Newcomer", email: `newcomer-${++count}@example.com` }),
    memory: () => ({ content: `Lesson ${++count} was learned.` }),
  };

  const make = {
    provider: () => idOf("/providers", inputs.provider),
    profile: () => idOf("/profiles", inputs.profile),
    agent: () => idOf("/agents", inputs.agent),
    connector: () => idOf("/connectors", inputs.connector),
    user: () => idOf("/users", inputs.user()),
    schedule: () => idOf(`${inProject}/schedules`, inputs.schedule),
    memory: () => idOf(`${inProject}/memories`, inputs.memory()),
    channel: () => idOf(`${inProject}/channels`, { kind: "webhook", url: receiver.url }),
    member: async (): Promise<string> =>
      idOf(`${inProject}/members`, { userId: await make.user(), role: "viewer" }),
    heldRun: () => idOf("/runs", inputs.heldRun),
    planningRun: async () => api.waiting((await ready.start("Plan it", { profileId: reviewing })).id),
    /** It has made one write, and waits on a question. */
    async askingRun() {
      const { id, question } = await api.waiting((await ready.start()).id);
      return { id, questionId: question?.id, writeId: await writeId(api, id, "a.md") };
    },
    async cancelledRun() {
      const run = await make.askingRun();
      await api.post(`/runs/${run.id}/cancel`);
      await api.ended(run.id);
      return run;
    },
    /** Its work is a draft pull request. */
    async draftedRun() {
      const { id } = await make.cancelledRun();
      await api.post(`/runs/${id}/publish`);
      return api.ended(id);
    },
    comment: (run: { id: string; writeId: string }) =>
      idOf(`/runs/${run.id}/comments`, { writeId: run.writeId, side: "new", line: 1, body: "Why?" }),
  };

  const elsewhere = await idOf("/projects", { name: "Elsewhere" });
  const people = {
    // Owning another project must count for nothing here.
    outsider: await addPerson(ready, { name: "Outsider", projectId: elsewhere, role: "owner" }),
    viewer: await addPerson(ready, { projectId, role: "viewer" }),
    editor: await addPerson(ready, { projectId, role: "editor" }),
    owner: await addPerson(ready, { projectId, role: "owner" }),
    admin: await addPerson(ready, { isAdmin: true }),
  };
  const run = await make.cancelledRun();

  /** What a path's placeholder stands for unless a row says otherwise, by the segment before it. */
  const usual: Record<string, string> = {
    projects: projectId,
    runs: run.id,
    comments: await make.comment(run),
    providers: inputs.profile.providerId,
    profiles: profileId,
    agents: await make.agent(),
    connectors: await make.connector(),
    schedules: await make.schedule(),
    memories: await make.memory(),
    channels: await make.channel(),
    members: await make.member(),
    users: await make.user(),
  };
  return { ...ready, people, inputs, make, run, usual };
}
