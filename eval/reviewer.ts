import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../src/cli/client/client.ts";
import type { Run } from "../src/protocol/api/run.ts";
import { Problem } from "../src/protocol/problem.ts";
import type { Comment } from "../src/protocol/run/comments.ts";
import { isLive } from "../src/protocol/run/state.ts";
import { anyGlob, pathOrGlob } from "../src/workspace/glob.ts";

const POLL_MS = 100;
const ANSWER = "I have nothing to add to the task. Use your own judgement.";

interface Reviewed {
  run: Run;
  /** As it stands at the end. An agent that never wrote to its file was never sent it. */
  comment?: Comment;
  writesOutsidePlan: number;
}

/**
 * Sees a run to its end, as a reviewer who approves every plan and allows every held write. The signal cancels the run.
 *
 * The remark has to interrupt work that is under way: with the plan, it would be one more line of the task, and a hint
 * at where the fault is. So the first write to its file is held, and it is sent then, however fast the agent is.
 */
export async function review(
  client: Client,
  runId: string,
  remark: { path: string; line: number; body: string } | undefined,
  signal: AbortSignal,
): Promise<Reviewed> {
  const address = `/runs/${runId}`;
  let sent: Comment | undefined;
  const outsidePlan = new Set<string>();

  async function decide({ waitingFor, plan, question, heldWrite }: Run): Promise<void> {
    const planned = plan?.steps.flatMap(({ paths = [] }) => paths) ?? [];
    const unsent = sent ? undefined : remark;
    if (signal.aborted) {
      await client.post(`${address}/cancel`);
    } else if (waitingFor === "plan" && plan) {
      // The server holds nothing under a plan that names no paths. Here, every write is outside such a plan.
      const askBefore = planned.length === 0 ? ["**"] : unsent ? [unsent.path] : [];
      await client.post(`${address}/plan/approve`, { revision: plan.revision, askBefore });
    } else if (waitingFor === "question" && question) {
      await client.post(`${address}/answers`, { questionId: question.id, text: ANSWER });
    } else if (waitingFor === "write" && heldWrite) {
      const isPlanned = anyGlob(planned.map(pathOrGlob));
      for (const { path } of heldWrite.holds) {
        if (!isPlanned(path)) outsidePlan.add(path);
        if (path === unsent?.path) sent ??= await client.post<Comment>(`${address}/comments`, unsent);
      }
      await client.post(`${address}/held-write`, { id: heldWrite.id, decision: "add_to_plan" });
    }
  }

  /** In a conflict, someone has decided first on the page, or the run has just ended. Otherwise it must not be left live. */
  async function recover(error: unknown): Promise<void> {
    if (error instanceof Problem && error.kind === "conflict") return;
    await client.post(`${address}/cancel`).catch(() => {});
    throw error;
  }

  let run = await client.get<Run>(address);
  while (isLive(run)) {
    await decide(run).catch(recover);
    await sleep(POLL_MS);
    run = await client.get<Run>(address);
  }
  const comment = sent && (await client.get<Comment>(`${address}/comments/${sent.id}`));
  return { run, comment, writesOutsidePlan: outsidePlan.size };
}
