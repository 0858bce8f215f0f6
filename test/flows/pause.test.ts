import { expect, it } from "vitest";
import { stopClock } from "../support/clock.ts";
import { hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { ask, finish, write } from "../support/steps.ts";
import { startReceiver } from "../support/webhook-receiver.ts";
import { startWithForge } from "../support/with-forge.ts";

it("holds a run after the step in hand, off the clock and through a restart, while comments gather", async () => {
  const clock = stopClock();
  const { api, model, start, restart } = await startWithProject({ profile: { timeLimitSeconds: 60 } });
  const inHand = hold(write("a.md"));
  model.script(inHand, finish());
  const { id } = await start();
  const send = (route: string) => api.send("POST", `/runs/${id}/${route}`);
  await inHand.arrived;

  expect((await send("resume")).body.code).toBe("run.not_paused");
  expect((await send("pause")).body).toMatchObject({ status: "running", pausedBy: { name: "Admin" } });
  expect((await send("pause")).body.code).toBe("run.already_paused");
  inHand.release();
  expect(await api.waiting(id)).toMatchObject({ waitingFor: "pause", changes: { files: 1 } });
  await api.post(`/runs/${id}/messages`, { text: "Keep it short." });
  await restart(() => clock.pass(600));
  await api.post(`/runs/${id}/messages`, { text: "And plain." });
  expect(model.requests).toHaveLength(1);
  await send("resume");

  expect(await api.ended(id)).toMatchObject({ status: "succeeded" });
  expect(model.requests[1]?.latest).toMatch(/Keep it short.*And plain/s);
  expect((await send("pause")).body.code).toBe("run.ended");
});

it("pauses a run that waits for something else once that is settled, and one that was about to finish", async () => {
  const { api, model, start } = await startWithProject();
  const last = hold(finish());
  model.script(ask(), last);
  const { id } = await start();
  const { question } = await api.waiting(id);
  const post = (route: string, body?: object) => api.post(`/runs/${id}/${route}`, body);

  await post("pause");
  expect(await post("resume")).toMatchObject({ waitingFor: "question" });
  await post("pause");
  await post("answers", { questionId: question?.id, text: "That one." });
  expect(await api.waiting(id)).toMatchObject({ waitingFor: "pause", steps: 1 });

  await post("resume");
  await last.arrived;
  await post("pause");
  last.release();
  expect(await api.waiting(id)).toMatchObject({ waitingFor: "pause", steps: 2 });
  await post("resume");
  expect(await api.ended(id)).toMatchObject({ status: "succeeded", steps: 2 });
});

it("tells the project's channels of a pause, and ends one that nobody resumes as a draft", async () => {
  const clock = stopClock();
  const { api, model, start, projectId, restart } = await startWithForge();
  const receiver = await startReceiver();
  await api.post(`/projects/${projectId}/channels`, { kind: "webhook", url: receiver.url });
  const inHand = hold(write("a.md"));
  model.script(inHand);
  const { id } = await start();
  await inHand.arrived;
  await api.post(`/runs/${id}/pause`);
  inHand.release();
  await expect.poll(() => receiver.requests[0]?.body).toContain("A run is paused");
  await api.post(`/runs/${id}/comments`, { path: "a.md", line: 1, body: "A title", suggestion: "# A" });

  await restart(() => clock.pass(3_601));

  const ended = await api.ended(id);
  expect(ended).toMatchObject({ errorCode: { code: "run.pause_expired" }, pullRequest: { draft: true } });
  expect(ended.pausedBy).toBeUndefined();
  expect(await api.comments(id)).toMatchObject([{ status: "undelivered" }]);
});
