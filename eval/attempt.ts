import { join } from "node:path";
import type { Cli } from "../src/cli/command.ts";
import { runGit } from "../src/git/git.ts";
import type { Run } from "../src/protocol/api/run.ts";
import { messageOf, Problem } from "../src/protocol/problem.ts";
import type { Project, TestReport } from "../src/protocol/settings.ts";
import type { Judge } from "./judge.ts";
import { sayToOperator } from "./messages.ts";
import type { Result } from "./report.ts";
import { review } from "./reviewer.ts";
import { commentedLine, type Task, writeFiles } from "./tasks.ts";

const AUTHOR = { "user.name": "Ridealong", "user.email": "eval@ridealong.invalid" };

/** What the runs of one evaluation share. */
export interface Stage {
  cli: Cli;
  /** Begins the name of all that is added to the server. */
  label: string;
  folder: string;
  profileId: string;
  judge: Judge;
  keep?: boolean;
  signal: AbortSignal;
}

/** One run. It has a repository and a project to itself, so it finds no branch or memory of another's. */
export async function attempt(
  stage: Stage,
  task: Task,
  commented: boolean,
  budgetUsd: number,
): Promise<Result> {
  const { client, terminal } = stage.cli;
  const title = `${task.name}${commented ? " with a comment" : ""}`;
  const project = await client.post<Project>("/projects", {
    name: `${stage.label} ${title}`,
    repository: await createRepository(join(stage.folder, title), task.files),
    monthlyBudgetUsd: budgetUsd,
  });
  try {
    const request = { projectId: project.id, profileId: stage.profileId, task: task.task };
    const { id } = await client.post<Run>("/runs", request);
    terminal.say(`${title}: ${client.pageUrl(`/runs/${id}`)}`);
    return await seeThrough(stage, id, task, commented);
  } finally {
    await remove(stage, `/projects/${project.id}`);
  }
}

async function seeThrough(stage: Stage, runId: string, task: Task, commented: boolean): Promise<Result> {
  const { client } = stage.cli;
  const { path, body } = task.comment;
  const remark = commented ? { path, body, line: commentedLine(task) } : undefined;
  const { run, comment, writesOutsidePlan } = await review(client, runId, remark, stage.signal);
  const { status, error, errorCode, outcome, usage, steps, costUsd } = run;
  const facts = { task: task.name, commented, writesOutsidePlan, steps, costUsd };
  if (status === "cancelled" || errorCode?.code === "budget.spent") return { ...facts, status: "cut_short" };

  // A wrong key says nothing about a model, and nor does a provider that fails later.
  if (!Object.values(usage).some(Boolean))
    throw new Problem(
      "conflict",
      sayToOperator("eval.never_began", { why: error ?? outcome?.summary ?? "" }),
    );
  if (errorCode?.code?.startsWith("model.")) return { ...facts, status: "cut_short", error };

  const wrong = await stage.judge(task, await client.bytes(`/runs/${runId}/patch`));
  return {
    ...facts,
    status: status === "failed" ? "failed" : "succeeded",
    error,
    solved: wrong.task.length === 0,
    ...(comment && { addressed: comment.status === "addressed", done: wrong.comment.length === 0 }),
    wrong: [...wrong.task, ...(comment ? wrong.comment : [])],
  };
}

async function createRepository(url: string, files: Task["files"]): Promise<{ url: string }> {
  await writeFiles(url, files);
  for (const command of ["init --initial-branch=main", "add --all", "commit --message=Start"])
    await runGit(["-C", url, ...command.split(" ")], { config: AUTHOR });
  return { url };
}

/** Only the server can tell: even one on loopback may be in a container, or another user's. */
export async function assertServerSees({ client }: Cli, folder: string): Promise<void> {
  const repository = await createRepository(join(folder, "trial"), { "README.md": "" });
  const { checks } = await client.post<TestReport>("/repository-tests", repository);
  const why = checks.find(({ result }) => result === "failed")?.detail;
  if (why) throw new Problem("conflict", sayToOperator("eval.server_elsewhere", { folder, why }));
}

/** Never throws, so that it hides neither a result nor the failure that came before it. */
export async function remove({ cli, keep }: Pick<Stage, "cli" | "keep">, path: string): Promise<void> {
  if (keep) return;
  await cli.client.delete(path).catch((error: unknown) => {
    cli.terminal.warn(sayToOperator("eval.left_behind", { path, why: messageOf(error) }));
  });
}
