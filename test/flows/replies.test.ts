import { expect, it } from "vitest";
import { call } from "../support/model-server/turns.ts";
import { startReview } from "../support/review.ts";
import { edit, write } from "../support/steps.ts";

const READY = { readiness: { ready: true } };

/** A run whose agent has read a comment on the second of two lines. */
async function withComment(fields: object = {}) {
  const review = await startReview();
  await review.turns(write("a.ts", "alpha();\nbeta();\n"));
  const comment = await review.comment("a.ts", 2, fields);
  await review.read();
  return {
    review,
    comment,
    reply: (body: string) => review.api.post(`${comment.address}/replies`, { body }),
    answer: (reply: string) => call("reply_to_comment", { comment_id: comment.id, reply }),
  };
}

it("takes a reply to the agent with its thread, and a question is open again until that is answered", async () => {
  const { review, comment, reply, answer } = await withComment({ kind: "question", body: "Why?" });
  await review.turns(answer("For speed."));

  expect(await reply("Measured?")).toMatchObject({ replies: [{ body: "For speed." }, { status: "queued" }] });
  await reply("And how?");

  expect(await review.read()).toContain(
    "Why?\nYou replied: For speed.\nA person replied: Measured?\nA person replied: And how?\nMake",
  );
  expect(await comment.now()).toMatchObject({ status: "delivered", open: true });
  await review.turns(answer("Twice."));
  expect(await review.end()).toMatchObject(READY);
  expect((await comment.now()).replies?.map(({ by }) => by?.name)).toEqual([
    undefined,
    "Admin",
    "Admin",
    undefined,
  ]);
});

it("counts a fix that crosses a reply, and never reopens what a write or a person closed", async () => {
  const { review, comment, reply } = await withComment();
  await reply("Call it gamma.");
  expect(await review.turns(edit("a.ts", "beta", "gamma"))).toContain("Call it gamma.");
  expect(await comment.now()).toMatchObject({ status: "addressed" });

  await reply("Thanks.");
  await review.api.post(`${comment.address}/resolve`);

  expect(await review.read()).toMatch(/Thanks.\nA person has resolved it/);
  expect(await review.end()).toMatchObject(READY);
  expect(await comment.now()).toMatchObject({ status: "resolved" });
});

it("keeps a reply on an ended run as a note, which can be discarded, reworded and sent", async () => {
  const { review, comment, reply } = await withComment();
  await review.turns(edit("a.ts", "beta", "gamma"));
  const { id } = await review.end();
  await reply("Never mind.");
  await review.api.delete(comment.address);
  await reply("Elsewhere too.");

  expect(await review.api.get(`/runs/${id}`)).toMatchObject(READY);
  expect((await review.api.get(`/runs/${id}/notes`)).items).toMatchObject([{ body: "Elsewhere too." }]);
  const heard = await review.goOn({ noteBodies: { [comment.id]: "In b.ts too." } });

  expect(heard).toMatch(/- a.ts:2 — In b.ts too.*Not this.\nA person replied: In b.ts too.\nMake/s);
  expect(await comment.now()).toMatchObject({ status: "addressed", replies: [{ status: "delivered" }] });
  await reply("At the old address.");
  expect(await review.read()).toContain("At the old address.");
});

it("says a reply again after a rewind, and keeps one that a stopped run never read", async () => {
  const { review, comment, reply, answer } = await withComment({ kind: "question" });
  await review.turns(write("b.md"));
  await reply("Well?");
  await review.read();
  await review.turns(answer("Abandoned."));

  const heard = await review.rewind(await review.writeId("b.md"));
  await reply("Too late.");
  await review.api.post(`/runs/${review.id()}/cancel`);

  expect(heard).toContain("Not this.\nA person replied: Well?\nMake");
  expect((await comment.now()).replies).toMatchObject([{ status: "delivered" }, { status: "undelivered" }]);
  expect(await review.goOn()).toContain("A person replied: Too late.");
});
