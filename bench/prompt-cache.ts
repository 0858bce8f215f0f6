import assert from "node:assert/strict";
import type { Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { offersTools } from "./rig/model.ts";
import { assertPushed, openProject, startRun, succeeded } from "./rig/project.ts";
import { startServer } from "./rig/server.ts";
import { workloadOf } from "./rig/workload.ts";

const QUESTION_AT = 15;

/** Compares each request with the one before, through a question, a message, a restart and compactions. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench, { profile: { contextTokens: 40_000 } });
  const { script, expected } = workloadOf(0, { steps: 120 });
  const bodies: Buffer[] = [];
  const play = project.model.play(
    (step) =>
      step === QUESTION_AT
        ? ["ask_human", { question: "Go on?" }]
        : script(step - Number(step > QUESTION_AT)),
    { onRequest: (body) => bodies.push(body) },
  );
  const id = await startRun(project, play);
  const { question } = await project.server.api.waiting(id);
  await project.server.stop();
  project.server = await startServer(bench);
  const { api } = project.server;
  await api.post(`/runs/${id}/messages`, { text: "Keep the notes short." });
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "Yes" });
  await play.finished();
  await assertPushed(project, await succeeded(project, id), expected);

  const compactions = (await api.events(id)).filter(({ type }) => type === "compacted").length;
  assert(compactions > 0, "The conversation was never compacted.");
  // A compaction is a request for a summary, which has no tools. The one after it begins afresh.
  const pairs = bodies.flatMap((body, index) => {
    const previous = bodies[index - 1];
    return previous && offersTools(previous) && offersTools(body) ? [[previous, body] as const] : [];
  });
  assert.equal(pairs.length, play.exchanges.length - 1 - compactions);
  const extending = pairs.filter(([previous, next]) => isExtendedBy(previous, next)).length;
  return [
    {
      measure: "Requests that extend the one before unchanged, across a question, a message and a restart",
      result: `${extending} of ${pairs.length}, besides ${compactions} after a compaction`,
      target: { text: "all", isMet: extending === pairs.length },
    },
  ];
}

function isExtendedBy(previous: Buffer, next: Buffer): boolean {
  const [before, after] = [JSON.parse(previous.toString()), JSON.parse(next.toString())];
  const shortened = { ...after, messages: after.messages.slice(0, before.messages.length) };
  return (
    after.messages.length > before.messages.length && JSON.stringify(shortened) === JSON.stringify(before)
  );
}
