import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import type { Run } from "../../src/protocol/api/run.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";
import { spawnServer } from "../support/cli.ts";
import { startForge } from "../support/forges/stand-in.ts";
import { createRepository } from "../support/git.ts";
import { installedAgent, type RealAgent } from "../support/installed-agents.ts";
import { type SeenRequest, startModelServer } from "../support/model-server/server.ts";
import type { Turn } from "../support/model-server/turns.ts";
import { addAgent } from "../support/outside-agents.ts";
import { MODEL_KEY } from "../support/server.ts";
import { type Hands, handsFor } from "./hands.ts";
import { HOOKED_FILES } from "./repository.ts";

const PATIENCE_MS = 90_000;

/** An agent, its provider's kind, and a model whose name makes it choose its tools and its way to reason. */
export type Cast = readonly [agent: RealAgent, provider: string, model: string];

type Move = (hands: Hands) => Turn;

/** The calls that the agent remembers making. */
export function callsIn({ messages }: SeenRequest): string[] {
  return messages.flatMap((message) =>
    message.role === "assistant" ? message.calls.map(({ name }) => name) : [],
  );
}

/**
 * A server in a process of its own, and a real agent that moves only when the test says so. In between, the model has
 * been asked and its reply is on its way. Each reply is signed against all that came before it.
 */
export async function startStage(cast: Cast, settings: object = {}, env: Record<string, string> = {}) {
  const repository = createRepository(HOOKED_FILES);
  const forge = await startForge("github", { repositoryPath: repository.path });
  const model = await startModelServer({ apiKey: MODEL_KEY });
  let server = await spawnServer({ env });
  const { api, dataDir, url } = server;
  const port = Number(new URL(url).port);
  const projectId: string = (await api.post("/projects", { name: "Widgets", repository: forge.repository }))
    .id;
  const agents: Awaited<ReturnType<typeof addAgent>>[] = [];
  const unheard: { request: SeenRequest; answer(turn: Turn): void }[] = [];
  let open: (typeof unheard)[number];
  let id = "";

  model.respond((request) => new Promise((answer) => unheard.push({ request, answer })));
  onTestFinished(async () => {
    await model.close();
    expect(model.rejections).toEqual([]);
  });

  async function addProfile([kind, provider, name]: Cast, fields: object = {}): Promise<string> {
    const agent = await addAgent(api, { kind, command: await installedAgent(kind) });
    agents.push(agent);
    const { id: providerId } = await api.post("/providers", {
      name: agent.agentId,
      kind: provider,
      baseUrl: model.baseUrl,
      apiKey: MODEL_KEY,
    });
    const prices = { input: 1, output: 1 };
    return (
      await api.post("/profiles", {
        name: agent.agentId,
        providerId,
        model: name,
        agentId: agent.agentId,
        prices,
        ...fields,
      })
    ).id;
  }

  /** Waits until the model is asked, or the run waits or ends. */
  async function next(expected: "a request" | "a wait" | "the end"): Promise<Run> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
      const run: Run = await api.get(`/runs/${id}`);
      const isOver = hasEnded(run) && run.publication?.status !== "publishing";
      const came = unheard[0] ? "a request" : isOver ? "the end" : run.status === "waiting" && "a wait";
      if (came === expected) return run;
      if (came || Date.now() > deadline) {
        const why = unheard[0]?.request.latest ?? JSON.stringify(run);
        throw new Error(`Expected ${expected}, but ${came || "nothing"} came: ${why}\n${server.output()}`);
      }
    }
  }

  async function asked(): Promise<SeenRequest> {
    await next("a request");
    [open] = unheard.splice(0, 1);
    return open.request;
  }

  function reply(move: Move): void {
    const { request, answer } = open;
    // Plain Chat Completions have no signed reasoning.
    const reasoning = request.format === "openai-compatible" ? undefined : `Step ${request.step}.`;
    answer({ reasoning, ...move(handsFor(request)) });
  }

  async function does(move: Move): Promise<string> {
    reply(move);
    return (await asked()).latest;
  }

  /** The move that calls one of our tools. Where that has to be searched for, it has been. */
  async function ours(tool: string, args: object): Promise<Move> {
    const { search } = handsFor(open.request);
    if (search) expect(await does(() => search(tool))).toContain(tool);
    return (hands) => hands.ours(tool, args);
  }

  async function follow(run: Promise<Run>): Promise<SeenRequest> {
    id = (await run).id;
    return asked();
  }

  async function leadsTo(expected: "a wait" | "the end", move?: Move): Promise<Run> {
    if (move) reply(move);
    return next(expected);
  }

  const profileId = await addProfile(cast, settings);
  return {
    api,
    model,
    forge,
    repository,
    projectId,
    addProfile,
    id: () => id,
    ours,
    /** These give the model's next request. */
    asked,
    start: (task: string, fields = {}) =>
      follow(api.post("/runs", { projectId, profileId, task, ...fields })),
    post: (path: string, body: object) => follow(api.post(`/runs/${id}/${path}`, body)),
    /** Gives what the model is told next. */
    does,
    waits: (move: Move) => leadsTo("a wait", move),
    ends: (move?: Move) => leadsTo("the end", move),
    processes: () => agents.flatMap((agent) => agent.processes()),
    statuses: async () =>
      Object.fromEntries((await api.changes(id)).map(({ path, status }) => [path, status])),
    /** Kills the server, and starts another on the same folder and port. */
    async crash(whileDown: (dataDir: string) => unknown) {
      await server.kill("SIGKILL");
      await whileDown(dataDir);
      server = await spawnServer({ dataDir, port, env });
    },
    /** The server that takes over has a data folder of its own, so only the database joins them. */
    async moveToAnotherMachine() {
      await server.kill();
      server = await spawnServer({ port, env });
    },
  };
}
