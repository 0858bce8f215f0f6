import type { Request, Table } from "./rows.ts";
import type { World } from "./world.ts";

const on = ({ id }: { id: string }, body?: object): Request => ({ ids: { id }, body });

async function heldWrite({ api, make }: World): Promise<Request> {
  const run = await make.planningRun();
  await api.post(`/runs/${run.id}/plan/approve`, { revision: 1 });
  const { heldWrite } = await api.until(run.id, ({ heldWrite }) => heldWrite);
  return on(run, { id: heldWrite?.id, decision: "refuse" });
}

async function pausedRun({ api, make }: World): Promise<Request> {
  const run = await make.planningRun();
  await api.post(`/runs/${run.id}/pause`);
  return on(run);
}

async function answer({ make }: World): Promise<Request> {
  const run = await make.askingRun();
  return on(run, { questionId: run.questionId, text: "That one." });
}

async function rewind({ make }: World): Promise<Request> {
  const run = await make.askingRun();
  return on(run, { writeId: run.writeId, instructions: "Go another way." });
}

async function note({ make, run }: World): Promise<Request> {
  return { ids: { commentId: await make.comment(run) } };
}

async function resolvedNote({ api, make, run }: World): Promise<Request> {
  const commentId = await make.comment(run);
  await api.post(`/runs/${run.id}/comments/${commentId}/resolve`);
  return { ids: { commentId } };
}

async function toolCall({ api, run }: World): Promise<Request> {
  const { call } = (await api.events(run.id)).find((event) => event.type === "tool_returned") ?? {};
  return { ids: { reply: String(call?.reply), index: String(call?.index) } };
}

async function endedRun({ api, make }: World): Promise<Request> {
  const id = await make.heldRun();
  await api.post(`/runs/${id}/cancel`);
  return on(await api.ended(id), { instructions: "Go on." });
}

// biome-ignore format: a table reads best with a line for each route
export const RUN_ROUTES: Table = {
  "GET /runs": ["signed_in", 200, null],
  "POST /runs": ["editor", 201, null, ({ inputs }) => ({ body: inputs.heldRun })],
  "GET /runs/{id}": ["viewer", 200, null],
  "GET /runs/{id}/events": ["viewer", 200, null],
  "GET /runs/{id}/snapshot": ["viewer", 200, null],
  "GET /runs/{id}/stream": ["viewer", 200, null],
  "GET /runs/{id}/socket": ["viewer", 101, null],
  "GET /runs/{id}/calls/{reply}/{index}": ["viewer", 200, null, toolCall],
  "GET /runs/{id}/outputs/{outputId}": ["viewer", 404, null, () => ({ ids: { outputId: "absent" } })],
  "GET /runs/{id}/changes": ["viewer", 200, null],
  "GET /runs/{id}/diff": ["viewer", 200, null, ({ run }) => ({ query: `?writeId=${run.writeId}` })],
  "GET /runs/{id}/image": ["viewer", 404, null, ({ run }) => ({ query: `?writeId=${run.writeId}` })],
  "GET /runs/{id}/files": ["viewer", 200, null],
  "GET /runs/{id}/seen": ["viewer", 200, null],
  "POST /runs/{id}/seen": ["viewer", 200, null, ({ run }) => on(run, { writeId: run.writeId })],
  "GET /runs/{id}/patch": ["viewer", 200, null],

  "POST /runs/{id}/approve": ["editor", 200, null, async ({ make }) => on({ id: await make.heldRun() })],
  "POST /runs/{id}/cancel": ["editor", 200, null, async ({ make }) => on({ id: await make.heldRun() })],
  "POST /runs/{id}/publish": ["editor", 200, null, async ({ make }) => on(await make.cancelledRun())],
  "POST /runs/{id}/ready": ["editor", 200, null, async ({ make }) => on(await make.draftedRun())],
  "POST /runs/{id}/continue": ["editor", 201, null, endedRun],
  "POST /runs/{id}/plan/approve": ["editor", 200, null, async ({ make }) => on(await make.planningRun(), { revision: 1 })],
  "POST /runs/{id}/plan/request-changes": ["editor", 200, null, async ({ make }) => on(await make.planningRun(), { revision: 1, feedback: "Do less." })],
  "POST /runs/{id}/answers": ["editor", 200, null, answer],
  "POST /runs/{id}/held-write": ["editor", 200, null, heldWrite],
  "POST /runs/{id}/rewind": ["editor", 200, null, rewind],
  "POST /runs/{id}/architecture-edits": ["editor", 409, null],
  "POST /runs/{id}/extend": ["editor", 200, null, async ({ make }) => on(await make.planningRun())],
  "POST /runs/{id}/messages": ["editor", 200, null, async ({ make }) => on({ id: await make.heldRun() }, { text: "Be brief." })],

  "GET /runs/{id}/notes": ["viewer", 200, null],
  "POST /runs/{id}/pause": ["editor", 200, null, async ({ make }) => on(await make.planningRun())],
  "POST /runs/{id}/resume": ["editor", 200, null, pausedRun],
  "GET /runs/{id}/lines": ["editor", 200, null, ({ run }) => ({ ...on(run), query: `?writeId=${run.writeId}&line=1` })],
  "POST /runs/{id}/comments/{commentId}/replies": ["editor", 201, null, async (world) => ({ ...(await note(world)), body: { body: "And here." } })],
  "GET /runs/{id}/comments": ["viewer", 200, null],
  "POST /runs/{id}/comments": ["editor", 201, null, ({ run }) => on(run, { writeId: run.writeId, side: "new", line: 1, body: "Why?" })],
  "GET /runs/{id}/comments/{commentId}": ["viewer", 200, null],
  "POST /runs/{id}/comments/{commentId}/resolve": ["editor", 200, null, note],
  "POST /runs/{id}/comments/{commentId}/reopen": ["editor", 200, null, resolvedNote],
  "DELETE /runs/{id}/comments/{commentId}": ["editor", 204, null, note],

  "POST /sample": ["admin", 201, "sample.started"],
};
