import type { Turn } from "./model-server/turns.ts";
import type { ReadyProject } from "./server.ts";
import { edit, finish } from "./steps.ts";
import { startWithForge } from "./with-forge.ts";

export async function continueWith({ api, model }: ReadyProject, id: string, ...turns: Turn[]) {
  model.script(...turns);
  return api.ended((await api.post(`/runs/${id}/continue`, { instructions: "Follow up" })).id);
}

export async function afterFirstRun() {
  const ready = await startWithForge();
  ready.model.script(
    edit("src/app.ts", "const two = 2;\n", "const second = 2;\n"),
    finish("Renamed a constant."),
  );
  const first = await ready.run("Rename it");
  const [pull] = ready.forge.pullRequests;
  if (!pull || !first.branch) throw new Error("The first run did not publish.");
  return { ...ready, first, pull, branch: first.branch };
}
