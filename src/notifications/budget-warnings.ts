import { setTimeout as sleep } from "node:timers/promises";
import { projectDocument } from "../projects/documents.ts";
import { lockProject } from "../projects/projects.ts";
import type { Budget } from "../protocol/api/usage.ts";
import { BUDGET_WARNING_AT } from "../protocol/limits.ts";
import type { RunsContext } from "../runs/context.ts";
import type { Reader } from "../store/store.ts";
import { type Service, startTicker } from "../store/ticker.ts";
import { isolated } from "../store/transaction.ts";
import { budgetOf } from "../usage/budget.ts";
import { NANOS_PER_USD, SPENDING_TOPIC } from "../usage/ledger.ts";
import { budgetNews } from "./compose.ts";
import { notify } from "./deliveries.ts";

/** Every paid step asks for a look, and they get one between them this often. */
const REST_MS = 1_000;

const lastWarning = projectDocument<Budget | undefined>("budget-warning", undefined);

/** Reads what is committed, since steps that cross the line together cannot see each other's cost. */
export function startBudgetWarnings(context: RunsContext): Service {
  const { store, logger } = context;
  return startTicker(context, SPENDING_TOPIC, async (signal) => {
    const projects = await store.db.selectFrom("channels").select("project_id as id").distinct().execute();
    for (const { id } of projects) {
      if (!(await toWarnOf(store, id))) continue;
      await store.transact((tx) =>
        isolated(tx, logger, async () => {
          await lockProject(tx, id);
          const budget = await toWarnOf(tx, id);
          if (!budget) return;
          await lastWarning.save(tx, id, { content: budget });
          await notify(context, tx, `budget ${budget.month} ${budget.limitUsd}`, budgetNews(id, budget));
        }),
      );
    }
    return sleep(REST_MS, undefined, { signal });
  });
}

/** Once a month, and once more for each raise. */
async function toWarnOf(reader: Reader, projectId: string): Promise<Budget | undefined> {
  const budget = await budgetOf(reader, projectId);
  if (
    !budget ||
    budget.spentUsd < Math.round(budget.limitUsd * BUDGET_WARNING_AT * NANOS_PER_USD) / NANOS_PER_USD
  )
    return undefined;
  const { content: last } = await lastWarning.read(reader, projectId);
  return last?.month === budget.month && last.limitUsd >= budget.limitUsd ? undefined : budget;
}
