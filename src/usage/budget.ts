import type { Budget } from "../protocol/api/usage.ts";
import type { Message } from "../protocol/message.ts";
import type { ProjectInput } from "../protocol/settings.ts";
import { prepared } from "../store/prepared.ts";
import type { Reader } from "../store/store.ts";
import { NANOS_PER_USD } from "./ledger.ts";
import { say } from "./messages.ts";
import { addDays, type Period, thisMonth, wholeMonth } from "./period.ts";

const selectSettings = prepared<{ projectId: string }>()(({ db }, value) =>
  db.selectFrom("projects").select("settings").where("id", "=", value("projectId")),
);

const selectSpent = prepared<Period & { projectId: string }>()(({ db }, value) =>
  db
    .selectFrom("usage_days")
    .select(({ fn }) => fn.sum<number | null>("nano_usd").as("nanos"))
    .where("project_id", "=", value("projectId"))
    .where("day", ">=", value("from"))
    .where("day", "<=", value("to")),
);

/** How a project stands against its budget this month, if it has one. */
export async function budgetOf(reader: Reader, projectId: string): Promise<Budget | undefined> {
  const [project] = await selectSettings(reader, { projectId });
  const { monthlyBudgetUsd: limitUsd }: Partial<ProjectInput> = JSON.parse(project?.settings ?? "{}");
  if (limitUsd === undefined) return undefined;
  const month = thisMonth();
  const [spent] = await selectSpent(reader, { projectId, ...wholeMonth(month) });
  return { month, limitUsd, spentUsd: (spent?.nanos ?? 0) / NANOS_PER_USD };
}

/** Why nothing more may be spent in a project, if that is so. */
export async function spentBudget(reader: Reader, projectId: string): Promise<Message | undefined> {
  const budget = await budgetOf(reader, projectId);
  if (!budget || budget.spentUsd < budget.limitUsd) return undefined;
  const date = addDays(wholeMonth(budget.month).to, 1);
  return say("budget.spent", { budget: dollars(budget.limitUsd), date });
}

export function dollars(usd: number): string {
  const digits = {
    minimumFractionDigits: Number.isInteger(usd) ? 0 : 2,
    maximumFractionDigits: usd < 1 ? 6 : 2,
  };
  return `$${usd.toLocaleString("en", digits)}`;
}
