import { expect, it } from "vitest";
import { fail, hold, say } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { ask, edit, finish, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

/** A run that has changed line 2 of src/app.ts, and is in the middle of its next reply. */
async function midReply(turn = write("b.md")) {
  const ready = await startWithProject();
  const reply = hold(turn);
  ready.model.script(edit("src/app.ts", "two = 2", "two = 22"), reply);
  ready.model.respond(() => finish());
  const { id } = await ready.start();
  await reply.arrived;
  const anchor = {
    writeId: await writeId(ready.api, id, "src/app.ts"),
    side: "new",
    line: 2,
    body: "Why 22?",
  };
  const comment = (fields = {}, headers = {}) =>
    ready.api.send("POST", `/runs/${id}/comments`, { ...anchor, ...fields }, headers);
  return { ...ready, id, reply, comment };
}

it("delivers everything queued together, after the results, at the next step", async () => {
  const { api, model, id, reply, comment } = await midReply();
  const added = await comment();
  await comment({ side: "old", body: "Keep this." });
  await comment({ line: 3, body: "And this one?" });
  await api.post(`/runs/${id}/messages`, { text: "Mind the tests." });
  expect(added).toMatchObject({ status: 201, body: { status: "queued" } });

  reply.release();
  await api.ended(id);

  const [result, words] = model.requests[2]?.messages.slice(-2) ?? [];
  expect([result?.role, words?.role]).toEqual(["result", "user"]);
  expect(words?.text).toContain(
    `[A person's review comment ${added.body.id} on src/app.ts, line 2 of the file as you wrote it]\n> const two = 22;\nWhy 22?\n`,
  );
  expect(words?.text).toMatch(
    /on lines you removed.*\n> const two = 2;\nKeep this\.[\s\S]*> const three = 3;[\s\S]*A person watching the run wrote:\nMind the tests\./,
  );
  expect((await api.comments(id)).map(({ status }) => status)).toEqual([
    "delivered",
    "delivered",
    "delivered",
  ]);
});

it.each([
  ["a closing reply", say("All done.")],
  ["report_outcome", finish()],
])(
  "takes another step for a comment that arrives during %s, and acts once on a repeated post",
  async (_, turn) => {
    const { api, model, id, reply, comment } = await midReply(turn);
    const [first, again] = await Promise.all([
      comment({}, { "Idempotency-Key": "k" }),
      comment({}, { "Idempotency-Key": "k" }),
    ]);
    expect(again.body).toEqual(first.body);
    expect((await comment({ body: "Other" }, { "Idempotency-Key": "k" })).status).toBe(422);

    reply.release();

    expect((await api.ended(id)).status).toBe("succeeded");
    expect(model.requests[2]?.text.match(/Why 22\?/g)).toHaveLength(1);
    expect(await api.comments(id)).toMatchObject([{ status: "delivered" }]);
  },
);

it("holds a comment for a waiting agent without ending the wait", async () => {
  const { api, model, id, reply, comment } = await midReply(ask());
  reply.release();
  const { question } = await api.waiting(id);

  await comment();
  expect((await api.get(`/runs/${id}`)).status).toBe("waiting");
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "The first." });

  await api.ended(id);
  expect(model.requests[2]?.latest).toMatch(/Why 22\?[\s\S]*The first\./);
});

it("marks a comment not delivered when the run is cancelled, and offers it as a follow-up", async () => {
  const { api, id, comment } = await midReply();
  await comment();

  await api.post(`/runs/${id}/cancel`);

  expect(await api.comments(id)).toMatchObject([{ status: "undelivered" }]);
  expect((await api.post(`/runs/${id}/continue`)).task).toBe("- src/app.ts:2 — Why 22?");
});

it("refuses a comment that points nowhere, and changes nothing", async () => {
  const { api, id, comment } = await midReply();
  const before = await api.events(id);

  expect(await comment({ line: 4 })).toMatchObject({
    status: 422,
    body: { detail: expect.stringContaining("3 lines") },
  });
  expect((await comment({ line: 0 })).status).toBe(422);
  expect((await comment({ writeId: "nothing" })).status).toBe(404);
  expect((await comment({ body: "" })).status).toBe(422);
  expect(await comment({ body: "x".repeat(10_001) })).toMatchObject({
    status: 413,
    body: { detail: expect.stringContaining("10,000") },
  });
  expect(await api.events(id)).toEqual(before);
});

it("once publishing has begun, keeps comments as follow-ups and refuses steering and cancel", async () => {
  const { api, model, forge, start } = await startWithForge();
  forge.failNext(429, { headers: { "retry-after": "60" } });
  model.script(write("a.md"), finish());
  const { id } = await start();
  // The push is over by then, so git is not writing to the repository while the test removes it.
  await expect.poll(() => forge.requests).not.toEqual([]);
  const publishing = await api.until(id, (run) => run.publication);

  expect(publishing.status).toBe("running");
  const comment = { writeId: await writeId(api, id, "a.md"), side: "new", line: 1, body: "Later." };
  expect((await api.post(`/runs/${id}/comments`, comment)).status).toBe("follow_up");
  expect((await api.send("POST", `/runs/${id}/messages`, { text: "Wait" })).status).toBe(409);
  expect((await api.send("POST", `/runs/${id}/cancel`)).status).toBe(409);
});

it("marks a comment not delivered when the only request that held it failed", async () => {
  const { api, model, id, reply, comment } = await midReply();
  await comment();
  model.script(fail(401));

  reply.release();

  expect((await api.ended(id)).status).toBe("failed");
  expect(await api.comments(id)).toMatchObject([{ status: "undelivered" }]);
});

it("names an unchanged line by its new number, whichever side it was given on", async () => {
  const { comment } = await midReply();

  expect((await comment({ side: "old", line: 3 })).body).toMatchObject({
    side: "new",
    line: 3,
    lineText: "const three = 3;",
  });
});
