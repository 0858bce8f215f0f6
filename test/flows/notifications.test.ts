import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished, vi } from "vitest";
import { fail } from "../support/model-server/turns.ts";
import { type ReadyProject, startWithProject } from "../support/server.ts";
import { ask, finish, propose, write } from "../support/steps.ts";
import { startReceiver } from "../support/webhook-receiver.ts";
import { startWithForge } from "../support/with-forge.ts";

async function addChannel({ api, projectId }: ReadyProject, kind = "webhook") {
  const receiver = await startReceiver();
  const channel = await api.post(`/projects/${projectId}/channels`, { kind, url: receiver.url });
  const path = `/projects/${projectId}/channels/${channel.id}`;
  return { receiver, channel, path, deliveries: async () => (await api.get(`${path}/deliveries`)).items };
}

it("tells a webhook, signed, of each thing that a run needs and of its end", async () => {
  const ready = await startWithForge({ profile: { reviewPlan: true, startGate: "always" } });
  const { api, model, forge, url } = ready;
  const { receiver, channel } = await addChannel(ready);
  model.script(
    propose({ summary: "Add a page.", steps: [{ title: "Write", paths: ["a.md"] }] }),
    ask("Which port?"),
    write("b.md"),
    finish(),
  );
  const { id } = await ready.start();
  const told = (reason: string) =>
    expect
      .poll(() => receiver.notifications("run.needs_you").at(-1)?.data.run?.needsYou?.reason)
      .toBe(reason);

  await told("approval");
  await api.post(`/runs/${id}/approve`);
  await told("plan");
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await told("question");
  await api.post(`/runs/${id}/answers`, { questionId: (await api.waiting(id)).question?.id, text: "80" });
  await told("write");
  forge.tokenMayWrite = false;
  await api.post(`/runs/${id}/held-write`, { id: (await api.waiting(id)).heldWrite?.id, decision: "allow" });
  await told("not_published");
  await expect
    .poll(() => receiver.notifications("run.ended"))
    .toMatchObject([{ data: { headline: "A run succeeded" } }]);

  expect(receiver.requests).toHaveLength(6);
  expect(
    receiver
      .notifications()
      .slice(1, 4)
      .map(({ data }) => data.detail),
  ).toEqual(["Add a page.", "Which port?", "b.md"]);
  for (const { body, headers } of receiver.requests) {
    expect(new Webhook(channel.secret).verify(body, headers)).toMatchObject({
      data: { url: `${url}/runs/${id}`, run: { id } },
    });
  }
});

it("drops a call that has gone stale while the receiver was down, and keeps a run's news in order", async () => {
  const ready = await startWithForge();
  const { api, model, forge } = ready;
  const { receiver, deliveries } = await addChannel(ready);
  receiver.answers.push({ status: 503, headers: { "retry-after": "3600" } });
  model.script(ask());
  const { id } = await ready.start();
  await expect.poll(deliveries).toMatchObject([{ attempts: 1, error: expect.stringContaining("503") }]);
  await api.post(`/runs/${id}/cancel`);
  await expect.poll(deliveries).toMatchObject([{ status: "delivered" }, { status: "dropped" }]);

  receiver.answers.push({ status: 503 });
  forge.tokenMayWrite = false;
  model.script(write("a.md"), finish());
  await ready.run();
  await expect
    .poll(() =>
      receiver
        .notifications()
        .map(({ type }) => type)
        .slice(2),
    )
    .toEqual(["run.needs_you", "run.needs_you", "run.ended"]);
});

it("calls nobody for a hold that lifts itself", async () => {
  const ready = await startWithProject();
  const { api, model, projectId, start } = ready;
  const { receiver } = await addChannel(ready);
  await api.put(`/projects/${projectId}/architecture`, {
    elements: [{ id: "billing", name: "Billing", kind: "system" }],
  });
  model.script(ask(), finish());
  const first = await api.waiting((await start("Change Billing")).id);
  const held = await start("Change Billing again");
  expect(held.needsYou).toMatchObject({ reason: "approval", liftsItself: true });
  // Milestones are announced in order, so once this one is heard the hold's turn has passed.
  await api.post(`/runs/${(await start("Change Billing too")).id}/cancel`);
  await expect.poll(() => receiver.notifications("run.ended")).toHaveLength(1);

  expect(receiver.notifications("run.needs_you").map(({ data }) => data.run?.id)).toEqual([first.id]);
});

it("keeps text as text in Slack, and masks a secret even where the title is cut", async () => {
  const ready = await startWithProject();
  const { receiver } = await addChannel(ready, "slack");
  const token = ["ghp", "Zq8xK2mVb7Lw4Rt9Yc1Nd6Hs3Jf5Pg0AeUiO"].join("_");
  ready.model.script(ask(`<!channel> @here \`*now*\`\n<a|b> & ${token}`));
  const { id } = await ready.start(`${"x".repeat(100)} ${token}`);

  await expect.poll(() => receiver.requests).toHaveLength(1);
  const { text, ...options } = JSON.parse(receiver.requests[0]?.body ?? "");
  const [heading, , detail] = text.split("\n");
  expect(heading).toBe(`*<${ready.url}/runs/${id}|The agent has a question>* in \`Widgets\``);
  expect(detail).toMatch(/^`&lt;!channel&gt; @\u200Bhere '\*now\*' &lt;a\|b&gt; &amp; [^`]+`$/);
  expect(text).not.toContain("Zq8xK2");
  expect(options).toEqual({ link_names: false, unfurl_links: false, unfurl_media: false });
});

it("masks an error wherever a message repeats it, and leaves a path exact", async () => {
  const ready = await startWithProject({ profile: { reviewPlan: true } });
  const { api, model } = ready;
  const { receiver } = await addChannel(ready);
  const token = (end: string) => ["ghp", `Zq8xK2mVb7Lw4Rt9Yc1Nd6Hs3Jf5Pg0Ae${end}`].join("_");
  const path = `fixtures/${token("UiO")}/a.md`;
  model.script(
    propose({ summary: "Add a page.", steps: [{ title: "Write", paths: ["a.md"] }] }),
    write(path, "Hello\n"),
    fail(400, `No such key: ${token("XyZ")}`),
  );
  const { id } = await api.waiting((await ready.start(`Use ${token("XyZ")}\nto log in`)).id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await expect.poll(() => receiver.notifications().at(-1)?.data.detail).toBe(path);
  await api.post(`/runs/${id}/held-write`, { id: (await api.waiting(id)).heldWrite?.id, decision: "refuse" });

  const reasons = [{ code: "stopped", text: expect.stringContaining("No such key") }];
  await expect
    .poll(() => receiver.notifications("run.ended"))
    .toMatchObject([{ data: { run: { title: "Use [secret]", readiness: { ready: false, reasons } } } }]);
  expect(JSON.stringify(receiver.notifications())).not.toContain(token("XyZ"));
});

it("retries under one id, across a restart that cuts an attempt short", async () => {
  const ready = await startWithProject();
  const { receiver, deliveries } = await addChannel(ready);
  receiver.answers.push({ status: 503 }, "hang");
  ready.model.script(finish());
  await ready.run();

  await expect.poll(() => receiver.requests).toHaveLength(2);
  await ready.restart();

  await expect.poll(deliveries).toMatchObject([{ status: "delivered", attempts: 2 }]);
  const [{ id, error, code }] = await deliveries();
  expect([error, code]).toEqual([undefined, undefined]);
  expect(receiver.requests.map(({ headers }) => headers["webhook-id"])).toEqual([id, id, id]);
});

it("lets neither a hanging nor a dead channel hold up runs or another channel", async () => {
  const ready = await startWithProject({ profile: { startGate: "always" } });
  const [hanging, dead, healthy] = [
    await addChannel(ready),
    await addChannel(ready),
    await addChannel(ready),
  ];
  hanging.receiver.otherwise = "hang";
  dead.receiver.otherwise = { status: 410 };
  const { id } = await ready.start();
  await expect.poll(() => hanging.receiver.requests).toHaveLength(1);
  await ready.api.post(`/runs/${id}/cancel`);

  await expect.poll(() => healthy.receiver.requests).toHaveLength(2);
  expect(healthy.receiver.notifications("run.ended")).toMatchObject([
    { data: { headline: "A run was cancelled" } },
  ]);
  await expect.poll(dead.deliveries).toMatchObject([{ status: "failed" }, { status: "failed" }]);
  const [waiting, underWay] = await hanging.deliveries();
  expect([waiting.attempts, underWay.attempts, underWay.error]).toEqual([0, 1, undefined]);

  const page = await ready.api.get(`${healthy.path}/deliveries?limit=1`);
  const rest = await ready.api.get(`${healthy.path}/deliveries?cursor=${page.nextCursor}`);
  expect([...page.items, ...rest.items].map(({ id }) => id)).toEqual(
    (await healthy.deliveries()).map(({ id }) => id),
  );
});

it("reminds before a wait expires, again after Extend, and not once it is decided", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const ready = await startWithProject();
  const { api, model } = ready;
  const { receiver, deliveries } = await addChannel(ready);
  const pass = (minutes: number) => ready.restart(() => vi.setSystemTime(Date.now() + minutes * 60_000));
  const reminders = async () =>
    (await deliveries()).filter(({ notification }) => notification.type === "run.reminder").reverse();
  model.script(ask(), finish());
  const { id } = await ready.start();
  const { question, waitUntil } = await api.waiting(id);
  await expect.poll(deliveries).toMatchObject([{ status: "delivered" }]);

  await pass(50);
  const first = { status: "delivered", notification: { data: { run: { waitUntil } } } };
  await expect.poll(reminders).toMatchObject([first]);
  expect(receiver.notifications().at(-1)?.data.headline).toBe("The agent has a question: 10 minutes left");

  const extended = await api.post(`/runs/${id}/extend`);
  receiver.answers.push({ status: 503, headers: { "retry-after": "60" } });
  await pass(60);
  const second = {
    error: expect.stringContaining("503"),
    notification: { data: { run: { waitUntil: extended.waitUntil } } },
  };
  await expect.poll(reminders).toMatchObject([first, second]);

  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "Yes" });
  await api.ended(id);
  await pass(2);
  await expect.poll(reminders).toMatchObject([first, { status: "dropped", attempts: 1 }]);
});
