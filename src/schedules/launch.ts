import { findEditor } from "../accounts/members.ts";
import type { User } from "../protocol/accounts.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { continueRun } from "../review/continuation.ts";
import type { RunLog } from "../runs/log.ts";
import { startRun } from "../runs/start.ts";
import type { Reader, Tx } from "../store/store.ts";
import { spentBudget } from "../usage/budget.ts";
import { recheck, type Standing } from "./last-run.ts";
import { say } from "./messages.ts";
import { type StoredSchedule, saveSchedule } from "./rows.ts";
import { warningsFor } from "./warnings.ts";

type Launch =
  | { outcome: "started" | "continued"; runId: string }
  | { outcome: "skipped_run_active" | "skipped_pull_request_open" | "skipped_budget_spent"; reason: Message };

/** Starts the schedule's run, or says why it skips. Throws when a run should start and cannot. */
export async function launch(
  log: RunLog,
  tx: Tx,
  schedule: StoredSchedule,
  asked: Standing,
  by?: User,
): Promise<Launch> {
  const { id, projectId, settings } = schedule;
  const standing = await recheck(log, tx, schedule, asked);
  if (standing.kind === "active") {
    return {
      outcome: "skipped_run_active",
      reason: say("schedule.run_active", { runId: standing.runId ?? "" }),
    };
  }
  if (standing.kind === "open" && settings.whileOpen === "skip") {
    const reason = say("schedule.pull_request_open", { url: standing.url });
    return { outcome: "skipped_pull_request_open", reason };
  }
  // Not a failure, or the schedule would pause, and stay paused in the next month.
  const spent = await spentBudget(tx, projectId);
  if (spent) return { outcome: "skipped_budget_spent", reason: spent };
  if (standing.kind === "unknown") throw new Problem("unreachable", standing.reason);
  const user = by ?? (await saverOf(tx, schedule));
  const obstacle = (await warningsFor(tx, schedule, user)).find(
    ({ code }) => code !== "plan_review" && code !== "start_gate",
  );
  if (obstacle) throw new Problem("conflict", obstacle);

  const { name, task, profileId, baseBranch, connectorIds = [] } = settings;
  const cause = { trigger: { kind: "schedule", scheduleId: id, name } } as const;
  const runId =
    standing.kind === "open"
      ? await continueRun(
          log,
          tx,
          user,
          standing.runId,
          { instructions: task, profileId, connectorIds, noteIds: [] },
          cause,
        )
      : await startRun(log, tx, user, { projectId, task, profileId, connectorIds, baseBranch }, cause);
  await saveSchedule(tx, { ...schedule, state: { ...schedule.state, lastRunId: runId } });
  return { outcome: standing.kind === "open" ? "continued" : "started", runId };
}

async function saverOf(reader: Reader, { projectId, state: { savedBy } }: StoredSchedule): Promise<User> {
  const user = await findEditor(reader, savedBy.id, projectId);
  if (user) return user;
  throw new Problem("conflict", say("schedule.saver_left", { name: savedBy.name }));
}
