import { setTimeout as sleep } from "node:timers/promises";
import type { ChangedFile } from "../src/protocol/api/changes.ts";
import type { Run } from "../src/protocol/api/run.ts";
import type { Comment } from "../src/protocol/run/comments.ts";
import { hasEnded } from "../src/protocol/run/state.ts";
import { type Client, Refusal } from "./client.ts";
import type { Remark, Review } from "./history.ts";
import type { Moments } from "./moments.ts";
import type { Random } from "./random.ts";

const LONGEST_PAUSE_MS = 600;
/** Each remark keeps the run going for another step, so there must be an end to them. */
const REMARKS = 5;

interface Reviewer {
  client: Client;
  moments: Moments;
  random: Random;
  signal: AbortSignal;
}

/** Starts the task's run and sees it to its end, noting in `review` all that was acknowledged. */
export async function reviewRun(
  { client, moments, random, signal }: Reviewer,
  settings: { projectId: string; profileId: string },
  review: Review,
): Promise<void> {
  const { id: runId } = await client.command<Run>("/runs", { ...settings, task: review.task });
  review.runId = runId;
  const path = `/runs/${runId}`;
  const word = (kind: Remark["kind"]): string =>
    `${kind}-${review.task.split(" ")[1]}-${review.remarks.length}`;

  async function answer(questionId: string): Promise<void> {
    const text = word("answer");
    await client.command(`${path}/answers`, { questionId, text });
    review.remarks.push({ kind: "answer", text, fate: "accepted" });
  }

  async function comment(): Promise<void> {
    const writes = (await client.list<ChangedFile>(`${path}/changes`)).flatMap((file) => file.writes);
    for (const { id } of writes) review.writeIds.add(id);
    const writeId = random.pick(writes)?.id;
    const text = word("comment");
    const { status } = await client.command<Comment>(`${path}/comments`, {
      writeId,
      side: "new",
      line: 1,
      body: text,
    });
    review.remarks.push({ kind: "comment", text, fate: status === "queued" ? "accepted" : "kept" });
  }

  async function steer(): Promise<void> {
    const text = word("steering");
    try {
      await client.command(`${path}/messages`, { text });
      review.remarks.push({ kind: "steering", text, fate: "accepted" });
    } catch (error) {
      // The agent may have finished since the last look.
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      review.remarks.push({ kind: "steering", text, fate: "refused" });
    }
  }

  for (let steps = 0; ; ) {
    await sleep(random.below(LONGEST_PAUSE_MS), undefined, { signal });
    const run = await client.get<Run>(path);
    if (hasEnded(run)) return;
    review.hasWaited ||= run.waitingFor !== undefined;
    if (run.waitingFor) await moments.reach("waiting", { runId });

    // An outside agent is slow to start, and would otherwise hear every remark before its first step.
    const isListening = review.isOutside ? run.steps > steps : run.status !== "queued";
    steps = run.steps;
    if (isListening && review.remarks.length < REMARKS && random.oneIn(3)) {
      await (run.changes.files > 0 && !random.oneIn(3) ? comment() : steer());
    }
    if (run.waitingFor === "plan")
      await client.command(`${path}/plan/approve`, { revision: run.plan?.revision });
    if (run.waitingFor === "question") await answer(run.question?.id ?? "");
  }
}
