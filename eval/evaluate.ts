import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { discard } from "../src/checkout/folders.ts";
import { findNamed, listed } from "../src/cli/client/find.ts";
import type { Cli } from "../src/cli/command.ts";
import { requireAdmin } from "../src/cli/set-up/admin.ts";
import { untilInstalled } from "../src/cli/set-up/agent.ts";
import { listProfiles } from "../src/cli/set-up/profile.ts";
import type { Message } from "../src/protocol/message.ts";
import { Problem } from "../src/protocol/problem.ts";
import type { AgentChoice, ModelFacts, Profile } from "../src/protocol/settings.ts";
import { dollars } from "../src/usage/budget.ts";
import { assertServerSees, attempt, remove, type Stage } from "./attempt.ts";
import { openJudge } from "./judge.ts";
import { sayToOperator } from "./messages.ts";
import { type Report, type Result, totalsOf } from "./report.ts";
import type { Task } from "./tasks.ts";

export const DEFAULT_MAX_COST_USD = 10;

/** Held writes show the reviewer what is outside the plan, and give it the moment for its comment. */
const REVIEWED = { reviewPlan: true, enforcePlanPaths: true, startGate: "never", waitLimitSeconds: 3_600 };

export interface Options {
  profile?: string;
  maxCost?: number;
  keep?: boolean;
}

/** Runs each task without its comment and with it, one at a time, on a copy of the profile. */
export async function evaluate(
  cli: Cli,
  tasks: Task[],
  options: Options,
  signal: AbortSignal,
): Promise<Report> {
  const { client, terminal } = cli;
  const { keep, maxCost = DEFAULT_MAX_COST_USD } = options;
  const profile = await usableProfile(cli, options);
  const agent = profile.agentId && (await client.get<AgentChoice>(`/agents/${profile.agentId}`)).name;
  const folder = await mkdtemp(join(tmpdir(), "ridealong-eval-"));
  const label = `Eval ${folder.slice(-6)}`;
  let copy: Profile | undefined;
  try {
    await assertServerSees(cli, folder);
    const judge = await openJudge(folder);
    copy = await client.post<Profile>("/profiles", { ...profile, ...REVIEWED, name: label });
    const stage = { cli, label, folder, profileId: copy.id, judge, keep, signal };
    const { runs, stopped } = await attemptAll(stage, tasks, maxCost);
    return {
      profile: profile.name,
      agent: agent ?? "built-in",
      model: profile.model,
      runs,
      totals: totalsOf(runs),
      stopped: stopped && { code: stopped.code, text: stopped.text },
    };
  } finally {
    if (copy) await remove({ cli, keep }, `/profiles/${copy.id}`);
    if (copy && keep) terminal.say(sayToOperator("eval.kept", { label, folder }).text);
    else await discard(folder);
  }
}

async function usableProfile(cli: Cli, { profile: given, maxCost }: Options): Promise<Profile> {
  const { client, terminal } = cli;
  const profiles = await listProfiles(client);
  if (given === undefined)
    throw new Problem("invalid", sayToOperator("eval.which_profile", { choices: listed(profiles) }));
  const profile = findNamed(profiles, "profile", given);
  const { name, model, providerId, agentId } = profile;
  if (profile.scripted) throw new Problem("invalid", sayToOperator("eval.scripted", { name }));
  await requireAdmin(client, sayToOperator("eval.needs_admin"));

  const facts = `/providers/${providerId}/model-facts?${new URLSearchParams({ model })}`;
  if (!(profile.prices ?? (await client.get<ModelFacts>(facts)).prices)) {
    if (maxCost) throw new Problem("invalid", sayToOperator("eval.cost_needs_price", { model }));
    terminal.warn(sayToOperator("eval.no_price", { model }));
  }
  if (agentId) await untilInstalled(cli, agentId);
  return profile;
}

/** Results that have been paid for are reported, whatever stops the rest. */
async function attemptAll(
  stage: Stage,
  tasks: Task[],
  maxCost: number,
): Promise<{ runs: Result[]; stopped?: Message }> {
  const runs: Result[] = [];
  const moneyLeft = (): number => maxCost - (totalsOf(runs).all.costUsd ?? 0);
  function assertMayGoOn(): void {
    if (stage.signal.aborted) throw new Problem("conflict", sayToOperator("eval.interrupted"));
    if (moneyLeft() <= 0)
      throw new Problem("conflict", sayToOperator("eval.spent", { limit: dollars(maxCost) }));
  }

  try {
    for (const task of tasks) {
      for (const commented of [false, true]) {
        assertMayGoOn();
        runs.push(await attempt(stage, task, commented, moneyLeft()));
      }
    }
    if (runs.at(-1)?.status === "cut_short") assertMayGoOn();
    return { runs };
  } catch (error) {
    if (error instanceof Problem && runs.length > 0) return { runs, stopped: error.said };
    throw error;
  }
}
