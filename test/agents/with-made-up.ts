import { expect } from "vitest";
import { hold, say } from "../support/model-server/turns.ts";
import { addMadeUpAgent } from "../support/outside-agents.ts";
import { startWithProject } from "../support/server.ts";

/** A server whose model always answers, for made-up agents. */
export async function startWithAgents(options: Parameters<typeof startWithProject>[0] = {}) {
  const ready = await startWithProject(options);
  const { api, model, projectId, repository } = ready;
  model.respond(() => say("Fine."));
  return {
    ...ready,
    /** Starts a run of an agent that does this at each prompt. */
    async begin(turn: Parameters<typeof addMadeUpAgent>[1], { given = {}, run = {}, ...profile } = {}) {
      const { agentId, processes } = await addMadeUpAgent(api, turn, given);
      const profileId = await ready.createProfile({ name: agentId, agentId, ...profile }, options.kind);
      return { id: (await ready.start("Improve the widgets", { profileId, ...run })).id, processes };
    },
    configure: (what: string, settings: object) => api.put(`/projects/${projectId}/${what}`, settings),
    /** What the agent has sent its model. */
    asked: () => model.requests.map(({ latest }) => latest),
    /** Holds the model's next reply. */
    holdReply() {
      const reply = hold(say("Fine."));
      model.script(reply);
      return reply;
    },
    async published(id: string) {
      const { branch = "", status, error } = await api.ended(id);
      expect({ status, error }).toEqual({ status: "succeeded" });
      const paths = repository.changedFiles("main", branch);
      return Object.fromEntries(paths.map((path) => [path, repository.read(branch, path)]));
    },
  };
}
