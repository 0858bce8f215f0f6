import { randomUUID } from "node:crypto";
import { assertConnectorsServe } from "../connectors/scope.ts";
import { assertBranchName } from "../git/address.ts";
import { profileForRun } from "../projects/profiles.ts";
import { lockProject } from "../projects/projects.ts";
import type { User } from "../protocol/accounts.ts";
import { personOf } from "../protocol/accounts.ts";
import type { StartRun } from "../protocol/api/commands.ts";
import { Problem } from "../protocol/problem.ts";
import { totalsOf } from "../protocol/run/changes.ts";
import type { EventOf } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import { liveRuns } from "../store/run-filters.ts";
import type { Tx } from "../store/store.ts";
import { spentBudget } from "../usage/budget.ts";
import { assertContentsKept } from "./contents.ts";
import type { Entry, RunLog } from "./log.ts";
import { say } from "./messages.ts";
import { admitRun } from "./slots.ts";
import { laterRuns } from "./thread.ts";

/** Why a run starts, beyond a person's wish, and what it takes over. */
interface Origin
  extends Pick<
    EventOf<"created">,
    "trigger" | "issue" | "basePullRequest" | "rewindTo" | "update" | "flagged"
  > {
  parent?: RunState;
  takenOver?: readonly Entry[];
}

/** Returns the new run's id. */
export async function startRun(
  log: RunLog,
  tx: Tx,
  user: User,
  input: StartRun,
  { parent, takenOver = [], ...cause }: Origin = {},
): Promise<string> {
  if (input.baseBranch) assertBranchName(input.baseBranch);
  const connectorIds = [...new Set(input.connectorIds)];
  await assertConnectorsServe(tx, user, input.projectId, connectorIds, parent?.created.connectorIds);
  const spent = await spentBudget(tx, input.projectId);
  if (spent) throw new Problem("conflict", spent);
  const runId = randomUUID();
  const state = await log.create(tx, {
    type: "created",
    runId,
    by: { ...personOf(user), email: user.email },
    projectId: input.projectId,
    task: input.task,
    profile: await profileForRun(tx, input.profileId),
    baseBranch: input.baseBranch,
    connectorIds,
    parentRunId: parent?.id,
    threadId: parent?.created.threadId ?? runId,
    ...cause,
    issue: cause.issue ?? parent?.created.issue,
    basePullRequest: cause.basePullRequest ?? parent?.created.basePullRequest,
  });
  await admitRun(log, tx, await log.append(tx, state, takenOver));
  return runId;
}

/** For continuing or publishing a run. Unpublished work goes on in one place only, or it would reach two pull requests. */
export async function assertMayGoOn(log: RunLog, tx: Tx, state: RunState): Promise<void> {
  assertContentsKept(state);
  await assertBranchIsFree(tx, state);
  if (state.pushed || totalsOf(state.writes).files === 0) return;
  const heir = (await laterRuns(log, tx, state)).find(({ workspace }) => workspace);
  if (heir) throw new Problem("conflict", say("run.carried_over", { runId: heir.id }));
}

/** The runs of a thread share a branch, so only one of them works or publishes at a time. */
async function assertBranchIsFree(tx: Tx, { id, created }: RunState): Promise<void> {
  await lockProject(tx, created.projectId);
  const busy = await tx.db
    .selectFrom("runs")
    .select("id")
    .where("thread_id", "=", created.threadId)
    .where(liveRuns)
    .executeTakeFirst();
  if (!busy) return;
  throw new Problem(
    "conflict",
    busy.id === id ? say("run.still_busy") : say("run.branch_busy", { runId: busy.id }),
  );
}
